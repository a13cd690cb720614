package api

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/temporal"
)

func (s *Server) drawRoutes(api huma.API) {
	const tag, draws, one = "Draws", " /admin/terms/{termId}/draws", " /admin/terms/{termId}/draws/{drawId}"
	conflict := []int{http.StatusConflict}
	handle(api, route{
		id: "startDraw", at: "POST" + draws, tag: tag, status: http.StatusAccepted, errors: conflict, summary: "Draw a term's carts, or rehearse that",
		doc: "The workflow's id is the draw's. Its result has seed, the fields of DrawTotals, and courses, as getDraw gives them. " +
			"A term has one draw at a time that is scheduled or running.",
	}, s.startDraw)
	handle(api, route{id: "listDraws", at: "GET" + draws, tag: tag, summary: "List a term's draws and latest rehearsals, newest first"}, s.listDraws)
	handle(api, route{id: "getDraw", at: "GET" + one, tag: tag, summary: "Get a draw, with each course's figures"}, s.getDraw)
	handle(api, route{id: "cancelDraw", at: "DELETE" + one, tag: tag, status: http.StatusNoContent, errors: conflict, summary: "Cancel a draw that has not begun"}, s.cancelDraw)
	handle(api, route{
		id: "resumeDraw", at: "POST" + one + "/resume", tag: tag, status: http.StatusAccepted, errors: conflict, summary: "Start a draw's workflow again",
		doc: "For one that was terminated in Temporal. It goes on from where it stopped, and joins a workflow that is still running.",
	}, s.resumeDraw)
	handle(api, route{
		id: "listDrawEntries", at: "GET" + one + "/entries", tag: tag, summary: "List what a draw gave each student",
		doc: "Only a term's newest rehearsal keeps its entries.",
	}, s.listDrawEntries)
	handle(api, route{
		id: "listOwnDraws", at: "GET /users/{userId}/draws/{termId}", tag: tag, access: recordAccess,
		summary: "List a term's draws, with a student's place and result in each", doc: "This is where the seed is published.",
	}, s.listOwnDraws)
}

// DrawPath names a draw in the path.
type DrawPath struct {
	TermPath
	DrawID string `path:"drawId" maxLength:"200"`
}

type drawRequest struct {
	Seed       *seed          `json:"seed,omitempty"`
	At         *time.Time     `json:"at,omitempty" doc:"Now if left out. A rehearsal runs at once, as if it were then."`
	Tiers      []string       `json:"tiers,omitempty" maxItems:"20" doc:"Tags, whose students go one tier after another. Everyone else goes last."`
	Rehearse   bool           `json:"rehearse,omitempty" doc:"Compute the result, and change nothing."`
	Capacities map[string]int `json:"capacities,omitempty" doc:"For a rehearsal: capacities to try, by course."`
}

func (s *Server) startDraw(ctx context.Context, in *struct {
	TermPath
	Body *drawRequest
},
) (*reply[startedWorkflow], error) {
	b := cmp.Or(in.Body, &drawRequest{})
	chosen, at := cmp.Or(b.Seed, randomSeed()), enrollment.Moment(new(time.Now()))
	if b.At != nil && b.At.After(*at) {
		at = enrollment.Moment(b.At)
	}
	d := enrollment.Draw{
		ID: temporal.NewDrawID(b.Rehearse), TermID: in.TermID, Seed: chosen.text, NumericSeed: chosen.numeric, At: *at,
		Tiers: b.Tiers, Rehearse: b.Rehearse, Capacities: b.Capacities, Actor: actor(ctx),
	}
	if err := s.Catalog.ScheduleDraw(ctx, d); err != nil {
		return nil, err
	}
	id, err := s.Temporal.StartDraw(ctx, d)
	if err != nil {
		// If the workflow started after all, it finds the draw cancelled, or has begun it and keeps it from that.
		ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
		defer cancel()
		if err := s.Catalog.CancelDraw(ending, enrollment.Actor{}, d.ID, "Its workflow could not be started."); err != nil {
			slog.WarnContext(ctx, "a draw may have no workflow; resume or cancel it", "draw", d.ID, "error", err)
		}
	}
	return s.started(id, err)
}

// PublishedDraw is what students see of a draw.
type PublishedDraw struct {
	DrawID string               `json:"drawId"`
	TermID string               `json:"termId"`
	State  enrollment.DrawState `json:"state" enum:"SCHEDULED,RUNNING,DONE,CANCELLED"`
	Seed   seed                 `json:"seed"`
	At     time.Time            `json:"at"`
	Tiers  []string             `json:"tiers,omitempty"`
}

func publishedOf(d postgres.Draw) PublishedDraw {
	return PublishedDraw{d.ID, d.TermID, d.State, seed{d.Seed, d.NumericSeed}, d.At, d.Tiers}
}

// DrawTotals sum up a draw.
type DrawTotals struct {
	Students        int `json:"students" doc:"Those who entered a cart with items."`
	Seated          int `json:"seated" doc:"Seats given. A lecture with its lab is two."`
	Waitlisted      int `json:"waitlisted"`
	TopChoice       int `json:"topChoice" doc:"Students who got the first choice of their first item."`
	AllFirstChoices int `json:"allFirstChoices" doc:"Students who got the first choice of every item."`
	NoSeat          int `json:"noSeat" doc:"Students who got no seat."`
	Misfits         int `json:"misfits" doc:"Students for whom something that was drawn no longer fitted."`
}

type drawnCourse struct {
	CourseID   string `json:"courseId"`
	Free       int    `json:"free" doc:"The seats that it and its pool had before the draw."`
	Wanted     int    `json:"wanted" doc:"Students who had it as a first choice, or as an alternate that the draw came to."`
	Seated     int    `json:"seated"`
	Waitlisted int    `json:"waitlisted"`
	Short      int    `json:"short" doc:"Students who were refused it for want of a seat."`
}

type draw struct {
	PublishedDraw
	Rehearse   bool           `json:"rehearse"`
	Capacities map[string]int `json:"capacities,omitempty"`
	StartedBy  string         `json:"startedBy"`
	Totals     *DrawTotals    `json:"totals,omitempty" doc:"Once the result is stored."`
	Courses    []drawnCourse  `json:"courses,omitempty" doc:"From getDraw: those that anyone wanted, the shortest of seats first."`
}

func drawOf(d postgres.Draw) draw {
	return draw{PublishedDraw: publishedOf(d), Rehearse: d.Rehearse, Capacities: d.Capacities, StartedBy: d.Actor.ID, Totals: (*DrawTotals)(d.Totals)}
}

type termDraws struct {
	Carts   int64  `json:"carts" doc:"Those that have items."`
	Entered int64  `json:"entered" doc:"Those of them that a draw would take."`
	Draws   []draw `json:"draws"`
}

func (s *Server) listDraws(ctx context.Context, in *TermPath) (*reply[termDraws], error) {
	if err := s.checkTerm(ctx, in.TermID); err != nil {
		return nil, err
	}
	carts, entered, countErr := s.Postgres.CountCarts(ctx, in.TermID)
	draws, err := s.Postgres.DrawsOfTerm(ctx, in.TermID, true)
	return replyWith(termDraws{carts, entered, convert(draws, drawOf)}, cmp.Or(err, countErr))
}

func (s *Server) drawIn(ctx context.Context, in *DrawPath) (postgres.Draw, error) {
	d, err := s.Postgres.Draw(ctx, in.DrawID)
	if err == nil && d.TermID != in.TermID {
		err = enrollment.Refuse(enrollment.NotFound, "Draw %s was not found in term %s", in.DrawID, in.TermID)
	}
	return d, err
}

func (s *Server) drawnCourses(ctx context.Context, d postgres.Draw) ([]drawnCourse, error) {
	if d.Totals == nil {
		return nil, nil
	}
	courses, err := s.Postgres.DrawnCourses(ctx, d.ID)
	return convert(courses, func(c enrollment.DrawnCourse) drawnCourse { return drawnCourse(c) }), err
}

func (s *Server) getDraw(ctx context.Context, in *DrawPath) (*reply[draw], error) {
	d, err := s.drawIn(ctx, in)
	if err != nil {
		return nil, err
	}
	out := drawOf(d)
	out.Courses, err = s.drawnCourses(ctx, d)
	return replyWith(out, err)
}

// drawResult adds to a workflow's result what its history is too small for, unless that is too old to be kept.
func (s *Server) drawResult(ctx context.Context, id string, own any) (any, error) {
	d, err := s.Postgres.Draw(ctx, id)
	if _, forgotten := errors.AsType[*enrollment.Refusal](err); forgotten {
		return own, nil
	}
	if err != nil {
		return nil, err
	}
	courses, err := s.drawnCourses(ctx, d)
	return struct {
		PublishedDraw
		*DrawTotals
		Rehearse bool          `json:"rehearse"`
		Courses  []drawnCourse `json:"courses"`
	}{publishedOf(d), (*DrawTotals)(d.Totals), d.Rehearse, courses}, err
}

func (s *Server) cancelDraw(ctx context.Context, in *DrawPath) (*struct{}, error) {
	if _, err := s.drawIn(ctx, in); err != nil {
		return nil, err
	}
	if err := s.Catalog.CancelDraw(ctx, actor(ctx), in.DrawID, ""); err != nil {
		return nil, err
	}
	if err := s.Temporal.CancelDraw(ctx, in.DrawID); err != nil {
		slog.WarnContext(ctx, "a cancelled draw's workflow will end at the draw's time", "draw", in.DrawID, "error", err)
	}
	return nil, nil
}

func (s *Server) resumeDraw(ctx context.Context, in *DrawPath) (*reply[startedWorkflow], error) {
	d, err := s.drawIn(ctx, in)
	if err != nil {
		return nil, err
	}
	if d.State == enrollment.DrawDone || d.State == enrollment.DrawCancelled {
		return nil, enrollment.Refuse(enrollment.TermLocked, "Draw %s is %s, so there is nothing to resume", d.ID, d.State)
	}
	return s.started(s.Temporal.StartDraw(ctx, d.Draw))
}

type drawEntry struct {
	UserID string        `json:"userId"`
	Place  int           `json:"place" doc:"From 1, through all the tiers."`
	Tier   string        `json:"tier,omitempty"`
	Items  []itemOutcome `json:"items" doc:"In the order of the cart as it was drawn."`
	Misfit bool          `json:"misfit,omitempty" doc:"Something that was drawn no longer fitted."`
}

func drawEntryOf(e enrollment.Entry) drawEntry {
	return drawEntry{e.UserID, e.Place, e.Tier, itemOutcomes(e.Wishes, e.Outcomes), e.Misfit}
}

func (s *Server) listDrawEntries(ctx context.Context, in *struct {
	DrawPath
	UserID  string `query:"userId" maxLength:"255"`
	Misfits bool   `query:"misfits" doc:"Only the students for whom something no longer fitted."`
	Paging
},
) (*reply[Page[drawEntry]], error) {
	if _, err := s.drawIn(ctx, &in.DrawPath); err != nil {
		return nil, err
	}
	entries, total, err := s.Postgres.EntriesOfDraw(ctx, in.DrawID, postgres.EntryFilter{UserID: in.UserID, OnlyMisfits: in.Misfits}, in.page())
	return replyWith(pageOf(in.Paging, entries, total, drawEntryOf), err)
}

type ownDraw struct {
	PublishedDraw
	Students int        `json:"students,omitempty" doc:"How many took part."`
	Entry    *drawEntry `json:"entry,omitempty" doc:"Once the student's seats are given, if they took part."`
}

func (s *Server) listOwnDraws(ctx context.Context, in *struct {
	UserPath
	TermPath
},
) (*reply[[]ownDraw], error) {
	if err := s.checkUserAndTerm(ctx, in.UserID, in.TermID); err != nil {
		return nil, err
	}
	draws, err := s.Postgres.DrawsOfTerm(ctx, in.TermID, false)
	draws = slices.DeleteFunc(draws, func(d postgres.Draw) bool { return d.State == enrollment.DrawCancelled })
	own := make([]ownDraw, len(draws))
	for i, d := range draws {
		if own[i].PublishedDraw = publishedOf(d); d.Totals != nil {
			entry, entryErr := s.Postgres.AppliedEntry(ctx, d.ID, in.UserID)
			if own[i].Students, err = d.Totals.Students, cmp.Or(err, entryErr); entry != nil {
				own[i].Entry = new(drawEntryOf(*entry))
			}
		}
	}
	return replyWith(own, err)
}
