package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

// route describes an operation.
type route struct {
	id string
	// at is the method and the path after Prefix.
	at      string
	tag     string
	summary string
	doc     string
	// access need not name viewers, who may read whatever an admin may.
	access access.Level
	// teaches goes with access.Instructors. It gets the course in the path, if there is one.
	teaches func(ctx context.Context, courseID string) error
	// status is that of success, if it is not 200.
	status int
	// errors are the statuses beyond those that any operation of its kind can have.
	errors []int
	// timeout and maxBody replace the defaults.
	timeout time.Duration
	maxBody int64
	// admits means that the handler passes access on to admission.
	admits bool
	// room may refuse a request before its body is read.
	room func() error
	// around runs after the checks, and before the body is read.
	around huma.Middlewares
	// responses documents a body that is not JSON.
	responses map[string]*huma.Response
}

const (
	maxJSONBody  = 64 << 10
	bodyTimeout  = 5 * time.Second
	readTimeout  = 3 * time.Second
	writeTimeout = 10 * time.Second
	// ownTimeout is for a handler that bounds its own time.
	ownTimeout = -1
)

// handle registers an operation, behind the checks that every one needs.
func handle[I, O any](api huma.API, r route, handler func(context.Context, *I) (*O, error)) {
	op := r.operation()
	timeout := cmp.Or(r.timeout, writeTimeout)
	if op.Method == http.MethodGet {
		timeout = cmp.Or(r.timeout, readTimeout)
	}
	huma.Register(api, op, func(ctx context.Context, in *I) (*O, error) {
		if timeout != ownTimeout {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		out, err := handler(ctx, in)
		if err != nil {
			return nil, problemOf(ctx, err)
		}
		return out, nil
	})
}

func (r route) operation() huma.Operation {
	method, path, _ := strings.Cut(r.at, " ")
	const open = access.AnyUser | access.Anyone
	if method == http.MethodGet && !r.access.Has(open) {
		r.access |= access.Viewers
	}
	op := huma.Operation{
		OperationID: r.id, Method: method, Path: Prefix + path, Tags: []string{r.tag}, Summary: r.summary, Description: r.doc,
		DefaultStatus: r.status, MaxBodyBytes: cmp.Or(r.maxBody, maxJSONBody), BodyReadTimeout: max(r.timeout, bodyTimeout),
		// A filter that is ignored would give an admin everything, as if it had matched.
		RejectUnknownQueryParameters: !r.access.Has(access.Owner | access.Students | open),
		Responses:                    r.responses,
		Extensions:                   map[string]any{"x-access": r.access.String()},
		Errors: slices.Concat(r.errors,
			[]int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusServiceUnavailable}),
	}
	if r.access != access.Anyone {
		op.Security = []map[string][]string{{bearerScheme: {}}, {cookieScheme: {}}, {headerScheme: {}}}
	}
	if !r.access.Has(open) {
		op.Errors = append(op.Errors, http.StatusForbidden)
	}
	if strings.Contains(path, "{") {
		op.Errors = append(op.Errors, http.StatusNotFound)
	}
	if method != http.MethodGet {
		op.Errors = append(op.Errors, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType)
	}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		err := cmp.Or(r.permit(ctx), checkInput(ctx))
		if err == nil && r.room != nil {
			err = r.room()
		}
		if err != nil {
			request, w := humachi.Unwrap(ctx)
			Fail(w, request, err)
			return
		}
		next(ctx)
	}}
	op.Middlewares = append(op.Middlewares, r.around...)
	return op
}

// permit holds a caller to the route's access. Admission does that for one whom the gateway left to it.
func (r route) permit(ctx huma.Context) error {
	caller := identity.From(ctx.Context())
	if r.admits && caller.LeftToAdmission() {
		return nil
	}
	err := r.access.Check(caller.Actor, ctx.Param("userId"))
	if errors.Is(err, access.ErrUnlessTeaching) && checkInput(ctx) == nil {
		return r.teaches(ctx.Context(), ctx.Param("courseId"))
	}
	return err
}

// checkInput refuses, before any is read, a body that is too large, and text that no store could hold.
func checkInput(ctx huma.Context) error {
	request, _ := humachi.Unwrap(ctx)
	op := ctx.Operation()
	if request.ContentLength > op.MaxBodyBytes {
		return tooLarge(op.MaxBodyBytes)
	}
	for _, param := range op.Parameters {
		var values []string
		switch param.In {
		case "path":
			values = []string{ctx.Param(param.Name)}
		case "query":
			values = request.URL.Query()[param.Name]
		}
		for _, value := range values {
			if err := enrollment.CheckLine(param.Name, value, len(value)); err != nil {
				return err
			}
		}
	}
	return nil
}

func tooLarge(limit int64) error {
	size, unit := limit>>10, "KiB"
	if size >= 1<<10 {
		size, unit = size>>10, "MiB"
	}
	return enrollment.Refuse(enrollment.TooLarge, "The request body is over the limit of %d %s (%d bytes)", size, unit, limit)
}

func actor(ctx context.Context) enrollment.Actor { return identity.From(ctx).Actor }

// jobActor is the caller without their name, which no erasure could take out of a workflow's history. The journal puts it back.
func jobActor(ctx context.Context) enrollment.Actor {
	caller := actor(ctx)
	caller.Name = ""
	return caller
}

// seesAll is for an operation that shows admins and viewers more than it shows others.
func seesAll(ctx context.Context) bool { return access.Viewers.Check(actor(ctx), "") == nil }
