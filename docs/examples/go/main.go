// Command go enrolls a student through the generated client, and waits until the seat is confirmed.
//
//	go run ./docs/examples/go URL USER COURSE
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"registrar/api/client"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("give a URL, a user id and a course id")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(url, userID, courseID string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	api, err := client.NewClientWithResponses(url, client.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("X-User-Id", userID) // With sign-in on: Authorization, and a bearer token.
		return nil
	}))
	if err != nil {
		return err
	}
	if err := enroll(ctx, api, courseID); err != nil {
		return err
	}
	for {
		answer, err := api.GetEnrollmentWithResponse(ctx, userID, courseID)
		switch {
		case err != nil:
			return err
		case answer.JSON429 != nil || answer.JSON503 != nil:
		case answer.JSON200 == nil:
			return fmt.Errorf("%s: %s", answer.Status(), answer.Body)
		case answer.JSON200.Status != client.StudentEnrollmentStatusPROCESSING:
			fmt.Println(courseID, answer.JSON200.Status)
			return nil
		}
		time.Sleep(250 * time.Millisecond)
	}
}

func enroll(ctx context.Context, api *client.ClientWithResponses, courseID string) error {
	params := &client.EnrollParams{IdempotencyKey: rand.Text()} // One key for all attempts.
	for {
		answer, err := api.EnrollWithResponse(ctx, params, client.EnrollmentRequest{CourseID: courseID})
		if err != nil {
			return err
		}
		later, repeated := cmp.Or(answer.JSON429, answer.JSON503), answer.JSON409
		switch {
		case answer.JSON202 != nil:
			return nil
		case later != nil && later.RetryAfter != nil:
			time.Sleep(time.Duration(*later.RetryAfter) * time.Second)
		case repeated != nil && repeated.Original != nil && repeated.Original.Status == http.StatusAccepted:
			return nil // An earlier attempt went through.
		default:
			return fmt.Errorf("%s: %s", answer.Status(), answer.Body)
		}
	}
}
