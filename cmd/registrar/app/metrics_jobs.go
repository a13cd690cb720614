package app

import (
	"context"
	"time"

	"registrar/temporal"
)

var (
	drawsRunningMetric   = describe("draws_running", "Draws that have begun and not ended. Their terms give no seat.")
	drawsOverdueMetric   = describe("draws_overdue", "Draws that are past their time and have not begun.")
	offersOpenMetric     = describe("offers_open", "Seats that are on offer.")
	offerOverdueMetric   = describe("offer_overdue_seconds", "The longest that an open offer is past its deadline.")
	feedWaitingMetric    = describe("feed_waiting", "Those of the feed's newest 1,000 events that the audit trail lacks.")
	jobsUnfinishedMetric = describe("jobs_unfinished", "Jobs that Postgres has as begun and not ended.", "kind")
	jobsRunningMetric    = describe("jobs_running", "Jobs whose workflow is running.", "kind")
	jobAgeMetric         = describe("job_age_seconds", "How long the oldest running job has run.", "kind")
	retentionRunsMetric  = describe("retention_runs", "Runs of the hourly retention schedule that succeeded in the last two hours.")
)

// readOutstanding leaves a failure to Postgres's own probe.
func (s scrape) readOutstanding(ctx context.Context) {
	o, err := s.Postgres.Outstanding(ctx)
	if err != nil {
		return
	}
	s.gauge(drawsRunningMetric, o.DrawsRunning)
	s.gauge(drawsOverdueMetric, o.DrawsOverdue)
	s.gauge(offersOpenMetric, o.OffersOpen)
	s.gauge(offerOverdueMetric, o.OfferOverdueSeconds)
	s.gauge(feedWaitingMetric, o.FeedWaiting)
	s.gauge(jobsUnfinishedMetric, o.Archivals, string(temporal.ArchiveJob))
	s.gauge(jobsUnfinishedMetric, o.Erasures, string(temporal.EraseJob))
}

// readJobs leaves a failure to Temporal's own probe.
func (s scrape) readJobs(ctx context.Context) {
	if runs, err := s.temporal.RetentionRuns(ctx, time.Now().Add(-2*time.Hour)); err == nil {
		s.gauge(retentionRunsMetric, runs)
	}
	jobs, err := s.temporal.RunningJobs(ctx)
	if err != nil {
		return
	}
	running, oldest := map[temporal.JobKind]int64{}, map[temporal.JobKind]time.Duration{}
	for _, job := range jobs {
		running[job.Kind]++
		oldest[job.Kind] = max(oldest[job.Kind], time.Since(job.StartedAt))
	}
	for _, kind := range temporal.JobKinds() {
		s.gauge(jobsRunningMetric, running[kind], string(kind))
		if kind != temporal.DrawJob { // A draw may wait weeks for its time.
			s.gauge(jobAgeMetric, int64(oldest[kind].Seconds()), string(kind))
		}
	}
}
