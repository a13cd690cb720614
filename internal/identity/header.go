package identity

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Header believes UserHeader: from its Proxies if it has any, and otherwise from anyone.
type Header struct {
	Proxies Proxies
}

var sameOrigin http.CrossOriginProtection

// Authenticate implements Authenticator.
func (h Header) Authenticate(r *http.Request) (string, error) {
	userID := r.Header.Get(UserHeader)
	if userID == "" {
		return "", nil
	}
	if len(h.Proxies) > 0 {
		if !h.Proxies.contain(peer(r)) {
			return "", unauthenticated("%s is believed only from a trusted proxy", UserHeader)
		}
		// A proxy that adds to the header, and does not replace it, would let the client's own come first.
		if len(r.Header.Values(UserHeader)) > 1 {
			return "", unauthenticated("%s was sent more than once", UserHeader)
		}
		// The proxy most likely knew the user by a cookie.
		if _, explicit := bearerToken(r); !explicit && sameOrigin.Check(r) != nil {
			return "", errCrossOrigin
		}
	}
	return userID, checkUserID(UserHeader, userID)
}

// Proxies are the peers whose word is taken for who sent a request, and from where.
type Proxies []netip.Prefix

// ParseProxies reads addresses and CIDR ranges.
func ParseProxies(texts []string) (Proxies, error) {
	var proxies Proxies
	for _, text := range texts {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a CIDR range", text)
		}
		if prefix.Bits() == 0 {
			return nil, fmt.Errorf("%s would trust everyone", text)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

// Client names where a request came from: the nearest hop that is not one of the proxies. What stands
// before that in X-Forwarded-For, the client may have made up.
func (p Proxies) Client(r *http.Request) string {
	address := peer(r)
	if p.contain(address) {
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			earlier := parseHop(strings.TrimSpace(hop))
			if !earlier.IsValid() {
				break
			}
			if address = earlier; !p.contain(address) {
				break
			}
		}
	}
	if address.Is6() { // One machine can pick any address of its /64.
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func (p Proxies) contain(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

func peer(r *http.Request) netip.Addr { return parseHop(r.RemoteAddr) }

// parseHop reads an address with or without a port. It returns the zero Addr for anything else.
func parseHop(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text)
	}
	return address.Unmap().WithZone("")
}
