package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"registrar/hotpath/gateway"
	"registrar/internal/identity"
)

// SignInSettings say how a gateway knows who is asking.
type SignInSettings struct {
	OIDCIssuer       string        `name:"oidc-issuer" group:"Sign-in" help:"The OpenID Connect provider. Turns sign-in on, and X-User-Id off."`
	OIDCAudience     string        `name:"oidc-audience" group:"Sign-in" help:"The audience that a bearer token must name."`
	OIDCUserClaim    string        `name:"oidc-user-claim" default:"sub" group:"Sign-in" help:"The claim that holds the user id."`
	OIDCClientID     string        `name:"oidc-client-id" group:"Sign-in" help:"The web app's client at the provider."`
	OIDCClientSecret string        `name:"oidc-client-secret" group:"Sign-in" help:"That client's secret, unless it is a public one."`
	OIDCScopes       []string      `name:"oidc-scopes" default:"openid,profile,email" group:"Sign-in" help:"The scopes that the web app asks for."`
	PublicURL        string        `name:"public-url" group:"Sign-in" help:"Where people open the web app, such as https://enroll.example.edu."`
	CookieSecret     string        `group:"Sign-in" help:"Encrypts the web app's cookies. The same on every gateway."`
	SessionLifetime  time.Duration `default:"8h" group:"Sign-in" help:"How long a sign-in to the web app lasts."`
	TrustedProxies   []string      `group:"Sign-in" help:"Addresses or CIDR ranges whose X-Forwarded-For is believed, and whose X-User-Id is while sign-in is off."`
}

const issuerSetting = "REGISTRAR_OIDC_ISSUER"

// checkSignIn is for a gateway that listens on host.
func (s *Settings) checkSignIn(host string) error {
	proxies, err := s.proxies()
	switch {
	case err != nil:
		return err
	case s.OIDCIssuer != "":
		_, err := s.oidcConfig()
		return err
	case s.OIDCAudience != "" || s.OIDCClientID != "":
		return errors.New("REGISTRAR_OIDC_AUDIENCE and REGISTRAR_OIDC_CLIENT_ID need " + issuerSetting)
	case len(proxies) == 0 && !isLoopback(host):
		return fmt.Errorf("refusing to serve on %s: anyone could claim to be anyone with X-User-Id; set %s to turn sign-in on, "+
			"name the proxy that sets the header in REGISTRAR_TRUSTED_PROXIES, or listen on 127.0.0.1", s.Listen, issuerSetting)
	}
	return nil
}

func (s *SignInSettings) proxies() (identity.Proxies, error) {
	proxies, err := identity.ParseProxies(s.TrustedProxies)
	if err != nil {
		return nil, fmt.Errorf("REGISTRAR_TRUSTED_PROXIES: %w", err)
	}
	return proxies, nil
}

func (s *SignInSettings) oidcConfig() (identity.Config, error) {
	config := identity.Config{Issuer: s.OIDCIssuer, Audience: s.OIDCAudience, UserClaim: s.OIDCUserClaim}
	if issuer, err := url.Parse(s.OIDCIssuer); err != nil || issuer.User != nil || !isPrivate(issuer) {
		return config, errors.New(issuerSetting + " must be an https URL, or an http one on loopback")
	}
	if s.OIDCAudience == "" || s.OIDCUserClaim == "" {
		return config, errors.New(issuerSetting + " needs REGISTRAR_OIDC_AUDIENCE, and a REGISTRAR_OIDC_USER_CLAIM that is not empty")
	}
	if s.OIDCClientID == "" {
		return config, nil
	}
	public, err := parseOrigin("REGISTRAR_OIDC_CLIENT_ID needs REGISTRAR_PUBLIC_URL, which", s.PublicURL)
	switch {
	case err != nil:
		return config, err
	case !isPrivate(public):
		return config, errors.New("REGISTRAR_PUBLIC_URL must be https, except on loopback: the session cookie would travel in the clear")
	case !slices.Contains(s.OIDCScopes, "openid"):
		return config, errors.New("REGISTRAR_OIDC_SCOPES must include openid")
	case s.SessionLifetime <= 0:
		return config, errors.New("REGISTRAR_SESSION_LIFETIME must be above 0")
	}
	config.Browser = &identity.BrowserConfig{
		ClientID: s.OIDCClientID, ClientSecret: s.OIDCClientSecret, Scopes: s.OIDCScopes,
		PublicURL: public, CookieSecret: s.CookieSecret, SessionLifetime: s.SessionLifetime,
	}
	return config, checkSecret("REGISTRAR_COOKIE_SECRET", s.CookieSecret, "with REGISTRAR_OIDC_CLIENT_ID")
}

// isPrivate reports whether what goes to a URL is safe from others on the network.
func isPrivate(u *url.URL) bool {
	return (u.Scheme == "https" && u.Host != "") || (u.Scheme == "http" && isLoopback(u.Hostname()))
}

// setUpSignIn tells the gateway how to know users, and adds the routes under /auth.
func (p *process) setUpSignIn(ctx context.Context, g *gateway.Gateway, site chi.Router) (err error) {
	s := p.settings
	if g.Proxies, err = s.proxies(); err != nil {
		return err
	}
	mode := "header"
	g.Authenticator = identity.Header{Proxies: g.Proxies}
	if s.OIDCIssuer != "" {
		provider, err := p.discover(ctx)
		if err != nil {
			return err
		}
		p.background.Go(func() { provider.Follow(ctx) })
		mode, g.Authenticator, g.Challenge = "oidc", provider, "Bearer"
		site.Handle("/auth/*", middleware.NoCache(provider.Handler()))
	}
	site.Get("/auth/config", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, []byte(`{"mode":"`+mode+`"}`+"\n")) })
	return nil
}

func (p *process) discover(ctx context.Context) (provider *identity.OIDC, err error) {
	config, err := p.settings.oidcConfig()
	if err != nil {
		return nil, err
	}
	if config.Browser != nil {
		config.Browser.SignOutStores = map[string]identity.SignOutStore{"Postgres": p.Postgres, "Redis": p.Ledger}
	}
	err = await(ctx, issuerSetting, func(ctx context.Context) (err error) {
		provider, err = identity.Discover(ctx, config)
		return err
	})
	if unreachable, ok := errors.AsType[*unreachableError](err); ok {
		return nil, fmt.Errorf("can't use the provider in %s: %.300s", issuerSetting, oneLine(unreachable.cause))
	}
	return provider, err
}
