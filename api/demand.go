package api

import (
	"context"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/postgres"
)

const demandTimeout = 30 * time.Second

func (s *Server) demandRoute(api huma.API) {
	page := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Page[demand]](), true, "")
	handle(api, route{
		id: "getDemand", at: "GET /admin/terms/{termId}/reports/demand", tag: "Draws", timeout: demandTimeout,
		summary: "List how much each course is wanted", doc: "Those that turned the most students away come first.",
		responses: map[string]*huma.Response{"200": {Description: "A page, or the whole report as CSV", Content: map[string]*huma.MediaType{
			"application/json": {Schema: page}, "text/csv": {Schema: &huma.Schema{Type: huma.TypeString}},
		}}},
	}, s.getDemand)
}

type demand struct {
	CourseID   string `json:"courseId" example:"COMPSCI-50"`
	CourseName string `json:"courseName"`
	Code       string `json:"code,omitempty"`
	Capacity   int    `json:"capacity"`
	Enrolled   int    `json:"enrolled"`
	Waiting    int    `json:"waiting"`
	InCarts    int64  `json:"inCarts" doc:"Students whose saved cart names it, even as an alternate."`
	TurnedAway int64  `json:"turnedAway" doc:"Students who were refused it for want of a seat, and still have none in it."`
}

var demandHeader = []string{"courseId", "courseName", "code", "capacity", "enrolled", "waiting", "inCarts", "turnedAway"}

func (s *Server) getDemand(ctx context.Context, in *struct {
	TermPath
	Format string `query:"format" enum:"csv" doc:"The whole report as a file. Accept: text/csv does the same."`
	Accept string `header:"Accept" hidden:"true"`
	Paging
},
) (*huma.StreamResponse, error) {
	if err := s.checkTerm(ctx, in.TermID); err != nil {
		return nil, err
	}
	all, err := s.Postgres.DemandInTerm(ctx, in.TermID)
	if in.Format == "" && !strings.HasPrefix(in.Accept, "text/csv") {
		page := pageOf(in.Paging, cut(in.Paging, all), int64(len(all)), func(d postgres.Demand) demand { return demand(d) })
		return &huma.StreamResponse{Body: func(hc huma.Context) {
			_, w := humachi.Unwrap(hc)
			w.Header()["Content-Type"] = jsonContent
			_ = json.NewEncoder(w).Encode(page)
		}}, err
	}
	return streamCSV("demand", demandHeader, func(_ context.Context, write func(...string) error) error {
		for _, d := range all {
			err := write(d.CourseID, d.CourseName, d.Code, strconv.Itoa(d.Capacity), strconv.Itoa(d.Enrolled), strconv.Itoa(d.Waiting),
				strconv.FormatInt(d.InCarts, 10), strconv.FormatInt(d.TurnedAway, 10))
			if err != nil {
				return err
			}
		}
		return nil
	}), err
}
