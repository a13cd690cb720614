package api

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) userRoutes(api huma.API) {
	const tag = "Users"
	conflict, conflictOrStale := []int{http.StatusConflict}, []int{http.StatusConflict, http.StatusPreconditionFailed}
	handle(api, route{id: "listUsers", at: "GET /admin/users", tag: tag, summary: "List or search users"}, s.listUsers)
	handle(api, route{id: "getUser", at: "GET /admin/users/{userId}", tag: tag, summary: "Get a user, even a removed one"}, s.getUser)
	handle(api, route{id: "createUser", at: "POST /admin/users", tag: tag, status: http.StatusCreated, errors: conflict, summary: "Add a user"}, s.createUser)
	handle(api, route{id: "updateUser", at: "PATCH /admin/users/{userId}", tag: tag, errors: conflictOrStale, summary: "Edit or restore a user"}, s.updateUser)
	handle(api, route{
		id: "removeUser", at: "DELETE /admin/users/{userId}", tag: tag, status: http.StatusNoContent, errors: conflictOrStale, summary: "Remove a user",
		doc: "They are refused from now on, a workflow drops their courses, and their history stays.",
	}, s.removeUser)
}

// User is a student, an admin or other staff.
type User struct {
	UserID    string             `json:"userId" example:"STU-00001"`
	Username  string             `json:"username" example:"Demo Student 00001"`
	Email     string             `json:"email" example:"stu-00001@example.edu"`
	Role      enrollment.Role    `json:"role" enum:"STUDENT,ADMIN,STAFF"`
	IsActive  bool               `json:"isActive"`
	CreatedAt time.Time          `json:"createdAt"`
	Tags      []string           `json:"tags,omitempty"`
	Grants    []enrollment.Grant `json:"grants,omitempty" enum:"ADVISER,VIEWER,OPERATOR"`
	ErasedAt  *time.Time         `json:"erasedAt,omitempty" doc:"When their name and email were erased."`
	Warned
}

func userOf(u postgres.User) User {
	return User{UserID: u.ID, Username: u.Name, Email: u.Email, Role: u.Role, IsActive: u.Active, CreatedAt: u.CreatedAt, Tags: u.Tags, Grants: u.Grants, ErasedAt: u.ErasedAt}
}

func (s *Server) getUser(ctx context.Context, in *UserPath) (*tagged[User], error) {
	user, err := s.Postgres.User(ctx, in.UserID)
	return replyTagged(userOf(user), user.Revision, err)
}

// UserDetails each replace the whole list.
type UserDetails struct {
	Tags   *[]string           `json:"tags,omitempty" maxItems:"50" doc:"Such as a major or a class year, for restrictions and reserves. Letter case is ignored."`
	Grants *[]enrollment.Grant `json:"grants,omitempty" maxItems:"3" enum:"ADVISER,VIEWER,OPERATOR" doc:"Rights beside the role."`
}

type newUser struct {
	UserID   string           `json:"userId" minLength:"1" maxLength:"255" example:"STU-00501"`
	Username string           `json:"username" minLength:"1" maxLength:"100" example:"Demo Student 00501"`
	Email    string           `json:"email" minLength:"3" maxLength:"150" example:"stu-00501@example.edu"`
	Role     *enrollment.Role `json:"role,omitempty" enum:"STUDENT,ADMIN,STAFF" doc:"STUDENT if left out. STAFF can't enroll."`
	UserDetails
}

func (s *Server) createUser(ctx context.Context, in *struct{ Body newUser }) (*tagged[User], error) {
	b := &in.Body
	if err := enrollment.CheckUserID("userId", b.UserID); err != nil {
		return nil, err
	}
	o := catalog.Options{Actor: actor(ctx), Mode: catalog.Create}
	return s.editUser(ctx, o, enrollment.UserEdit{ID: b.UserID, Name: &b.Username, Email: &b.Email, Role: b.Role, Tags: b.Tags, Grants: b.Grants})
}

type userPatch struct {
	Username *string          `json:"username,omitempty" minLength:"1" maxLength:"100"`
	Email    *string          `json:"email,omitempty" minLength:"3" maxLength:"150"`
	Role     *enrollment.Role `json:"role,omitempty" enum:"STUDENT,ADMIN,STAFF"`
	IsActive *bool            `json:"isActive,omitempty"`
	UserDetails
}

func (s *Server) updateUser(ctx context.Context, in *struct {
	UserPath
	Precondition
	Body userPatch
},
) (*tagged[User], error) {
	b := in.Body
	return s.editUser(ctx, in.options(ctx, catalog.Update), enrollment.UserEdit{
		ID: in.UserID, Name: b.Username, Email: b.Email, Role: b.Role, Active: b.IsActive, Tags: b.Tags, Grants: b.Grants,
	})
}

func (s *Server) removeUser(ctx context.Context, in *struct {
	UserPath
	Precondition
},
) (*struct{}, error) {
	_, err := s.editUser(ctx, in.options(ctx, catalog.Update), enrollment.UserEdit{ID: in.UserID, Active: new(false)})
	return nil, err
}

func (s *Server) editUser(ctx context.Context, o catalog.Options, edit enrollment.UserEdit) (*tagged[User], error) {
	result, err := s.Catalog.EditUsers(ctx, o, edit)
	if err != nil {
		return nil, err
	}
	if result.Removed > 0 {
		s.releaseSeats(ctx, edit.ID)
	}
	out, err := s.getUser(ctx, &UserPath{edit.ID})
	out.Body.Warnings = result.Warnings
	return out, err
}

// releaseSeats starts the workflow that follows a removal. The removal stands if Temporal is down.
func (s *Server) releaseSeats(ctx context.Context, userID string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := s.Temporal.StartRelease(ctx, userID); err != nil {
		slog.WarnContext(ctx, "left a removed user's seats to the next catalog pass", "error", err)
	}
}
