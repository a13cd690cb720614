package app

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/temporal"
)

// Recover readies the stores to go on from a Postgres that was restored from a backup, and says what is left to do.
func Recover(ctx context.Context, stores *Stores, auditTopics []string, out io.Writer) error {
	c, err := stores.connect(allStores...)
	if err != nil {
		return err
	}
	defer c.close()
	if err := firstFailure(c.check(ctx)); err != nil {
		return err
	}
	if err := activities.CheckStopped(ctx, c.Kafka); err != nil {
		return err
	}
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }
	if err := c.endJobs(ctx, say); err != nil {
		return err
	}
	recovered, err := activities.Recover(ctx, c.Stores, auditTopics)
	if err != nil {
		return err
	}
	if recovered.EpochsLost {
		say("Kafka's epoch topic lacks the backup's epochs. A change that was discarded or purged after the backup will take effect, if the log has it.")
	}
	if recovered.HeldMail > 0 {
		say("Messages that were queued in the backup, and are now marked as failed since they may have been sent: %d.", recovered.HeldMail)
	}
	for _, job := range recovered.Erasures {
		id, err := c.temporal.StartErasure(ctx, job)
		if err != nil {
			return err
		}
		say("User %q will be erased again, by workflow %s.", job.UserID, id)
	}
	say("The stores are ready. Start the processes.")
	return nil
}

// endJobs ends the running jobs, whose next steps would build on steps that the database has forgotten. It spares the
// draws that the backup has as waiting for their time.
func (c *clients) endJobs(ctx context.Context, say func(string, ...any)) error {
	draws, err := c.Postgres.OpenDraws(ctx)
	if err != nil {
		return err
	}
	jobs, err := c.temporal.RunningJobs(ctx)
	if err != nil {
		return err
	}
	for _, d := range draws {
		i := slices.IndexFunc(jobs, func(job temporal.Job) bool { return job.ID == d.ID })
		if i < 0 || !waits(d) {
			say("Draw %s of term %q is %s in the backup, and has no workflow. Cancel or resume it.", d.ID, d.TermID, d.State)
		} else {
			jobs = slices.Delete(jobs, i, i+1)
		}
	}
	for _, job := range jobs {
		if err := c.temporal.Terminate(ctx, job.ID, "Postgres was restored from a backup"); err != nil {
			return err
		}
		say("Ended workflow %s, which was running.", job.ID)
	}
	return nil
}

func waits(d postgres.Draw) bool {
	return d.State == enrollment.DrawScheduled && d.At.After(time.Now())
}
