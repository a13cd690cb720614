package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) poolRoutes(api huma.API) {
	const tag = "Courses"
	handle(api, route{id: "listPools", at: "GET /admin/pools", tag: tag, summary: "List the pools of cross-listed courses"}, s.listPools)
	handle(api, route{id: "getPool", at: "GET /admin/pools/{poolId}", tag: tag, summary: "Get a pool"}, s.getPool)
	handle(api, route{
		id: "putPool", at: "PUT /admin/pools/{poolId}", tag: tag, errors: []int{http.StatusConflict}, summary: "Set a pool's capacity",
		doc: "A course joins a pool by its poolId. A capacity below the pool's students is refused.",
	}, s.putPool)
}

// PoolPath names a pool in the path.
type PoolPath struct {
	PoolID string `path:"poolId" maxLength:"50" example:"AAS-RELG-3200"`
}

type pool struct {
	PoolID    string   `json:"poolId" example:"AAS-RELG-3200"`
	Capacity  int      `json:"capacity" example:"20"`
	Enrolled  int      `json:"enrolled" doc:"Its students, each counted once."`
	TermID    string   `json:"termId,omitempty" doc:"That of its courses."`
	CourseIDs []string `json:"courseIds"`
}

func (s *Server) withCourses(ctx context.Context, pools []postgres.Pool) ([]pool, error) {
	courses, err := s.Postgres.CoursesOfPools(ctx, convert(pools, func(p postgres.Pool) string { return p.ID }))
	return convert(pools, func(p postgres.Pool) pool {
		out := pool{PoolID: p.ID, Capacity: p.Capacity, Enrolled: p.Enrolled, CourseIDs: []string{}}
		for _, c := range courses[p.ID] {
			out.TermID, out.CourseIDs = c.TermID, append(out.CourseIDs, c.ID)
		}
		return out
	}), err
}

func (s *Server) listPools(ctx context.Context, in *struct {
	TermID string `query:"termId" maxLength:"50"`
	Paging
},
) (*reply[Page[pool]], error) {
	found, total, err := s.Postgres.PoolsOfTerm(ctx, in.TermID, in.page())
	if err != nil {
		return nil, err
	}
	pools, err := s.withCourses(ctx, found)
	return replyWith(Page[pool]{pools, total, in.Page, in.Size}, err)
}

func (s *Server) getPool(ctx context.Context, in *PoolPath) (*reply[pool], error) {
	found, err := s.Postgres.PoolsByID(ctx, []string{in.PoolID})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, enrollment.Refuse(enrollment.NotFound, "Pool %s was not found", in.PoolID)
	}
	pools, err := s.withCourses(ctx, []postgres.Pool{found[in.PoolID]})
	return replyWith(pools[0], err)
}

type poolLimit struct {
	Capacity int `json:"capacity" minimum:"0" maximum:"1000000" example:"20"`
}

func (s *Server) putPool(ctx context.Context, in *struct {
	PoolPath
	Body poolLimit
},
) (*reply[pool], error) {
	if err := s.Catalog.PutPool(ctx, actor(ctx), enrollment.Pool{ID: in.PoolID, Capacity: in.Body.Capacity}); err != nil {
		return nil, err
	}
	return s.getPool(ctx, &in.PoolPath)
}
