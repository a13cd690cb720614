package enrollment

import "time"

// Session is one sign-in to the web app. Its expiry, to the microsecond, tells it from the user's others.
type Session struct {
	UserID  string
	Expires time.Time
}
