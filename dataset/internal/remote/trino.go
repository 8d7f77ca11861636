package remote

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trinodb/trino-go-client/trino"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
)

type trinoDialect struct{}

func (trinoDialect) connect(u *url.URL) (connection, error) {
	path, params, user := segments(u), u.Query(), u.User.Username()
	if len(path) != 3 {
		return connection{}, errors.New("the path must be /catalog/schema/table")
	}
	if user == "" {
		return connection{}, errors.New("the address needs a user, as in trino://user@host")
	}
	server := url.URL{Scheme: "http", User: u.User, Host: u.Host}
	password, _ := u.User.Password()
	if password = cmp.Or(password, os.Getenv("TRINO_PASSWORD")); password != "" {
		server.User = url.UserPassword(user, password)
	}
	secure, err := wantsTLS(params, password != "" || u.Port() == "443")
	if err != nil {
		return connection{}, err
	} else if secure {
		server.Scheme = "https"
	}
	defaults := map[string]string{"source": "playtree", "timezone": "UTC", "request_retry_timeout": "20s"}
	for name, value := range defaults {
		params.Set(name, cmp.Or(params.Get(name), value))
	}
	server.RawQuery = params.Encode()
	connector, err := openTrino(&server)
	if _, isFile := errors.AsType[*os.PathError](err); err != nil && !isFile {
		err = errParameter // its own text may repeat a credential
	}
	return connection{Connector: connector, path: path, user: user}, err
}

var errParameter = hint.With(errors.New("a parameter of the address is not valid"),
	"they are those of trino-go-client, such as SSLCertPath, and SSL=true")

// wantsTLS reports whether an address asks for TLS, or holds a secret. The driver
// passes over a parameter that it does not know, so one about TLS is an error here.
func wantsTLS(params url.Values, secure bool) (bool, error) {
	const settings = "SSLCert SSLCertPath SSLClientCert SSLClientCertPath SSLClientKey SSLClientKeyPath SSLVerification"
	declined := false
	for name, values := range params {
		switch lower := strings.ToLower(name); {
		case lower == "ssl":
			wanted, err := strconv.ParseBool(cmp.Or(strings.ToLower(values[0]), "true"))
			if err != nil {
				return false, errParameter
			}
			secure, declined = secure || wanted, declined || !wanted
		case name == "accessToken" || cell.OneOf(name, settings):
			secure = true
		case strings.Contains(lower, "ssl") || strings.Contains(lower, "tls") || strings.Contains(lower, "https"):
			return false, errParameter
		}
	}
	return secure || params.Has("extra_credentials") && !declined, nil
}

func openTrino(server *url.URL) (driver.Connector, error) {
	config, err := trino.ParseDSN(server.String())
	if err != nil {
		return nil, err
	}
	if server.Scheme == "http" {
		return trino.NewConnector(config)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute}
	if transport.TLSClientConfig, err = config.TLSConfig(); err != nil {
		return nil, err
	}
	if config.HTTPProxy != "" {
		transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: config.HTTPProxy})
	} else if config.SOCKSProxy != "" {
		transport.Proxy = http.ProxyURL(&url.URL{Scheme: "socks5", Host: config.SOCKSProxy})
	}
	// The driver refuses these beside a client, whose transport now has them.
	config.SSLCert, config.SSLCertPath, config.SSLVerification = "", "", ""
	config.SSLClientCert, config.SSLClientCertPath, config.SSLClientKey, config.SSLClientKeyPath = "", "", "", ""
	config.HTTPProxy, config.SOCKSProxy = "", ""
	config.HTTPClient = &http.Client{Transport: onlyTLS{transport, server.Host}}
	return trino.NewConnector(config)
}

// onlyTLS sends nothing in clear. Behind a proxy that ends TLS, Trino gives the next
// page's address as http://, and the driver would send the password there. Such a
// page is asked of the host that the user named.
type onlyTLS struct {
	transport http.RoundTripper
	host      string
}

func (t onlyTLS) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" {
		request = request.Clone(request.Context())
		request.URL.Scheme, request.URL.Host, request.Host = "https", t.host, t.host
	}
	return t.transport.RoundTrip(request)
}

func (trinoDialect) read(sqlType, column string) (Kind, string) {
	switch {
	case sqlType == "date" || strings.HasPrefix(sqlType, "timestamp"):
		return Time, "to_unixtime(" + column + ")"
	case sqlType == "interval day to second":
		return Float, "to_milliseconds(" + column + ") / 1e3"
	}
	return readStandard(sqlType, column)
}

func (trinoDialect) hash(columns []*Column) string {
	parts := lists.Map(columns, func(c *Column) string {
		switch c.Kind {
		case Text:
			return "COALESCE(to_utf8(" + c.Ref + "), X'00')"
		case Integer, Bool:
			return "COALESCE(to_big_endian_64(CAST(" + c.Ref + " AS BIGINT)), X'00')"
		case Float, Time, Unreadable:
		}
		return "COALESCE(to_ieee754_64(" + c.Ref + "), X'00')"
	})
	const mostArguments = 100
	joined := "X'00'"
	for chunk := range slices.Chunk(parts, mostArguments) {
		joined = "concat(" + joined + ", " + list(chunk) + ")"
	}
	return "bitwise_and(from_big_endian_64(xxhash64(" + joined + ")), " + low62 + ")"
}

func (trinoDialect) least(values []string) string {
	return "min_by(ROW(" + list(values) + "), " + values[0] + ")"
}

func (trinoDialect) distinct(value string) string { return "approx_distinct(" + value + ")" }

func (trinoDialect) explain(err error) error {
	if refused, ok := errors.AsType[*trino.ErrTrino](err); ok {
		// The position is in a query that the user has not seen.
		return errors.New(regexp.MustCompile(`^line \d+:\d+: `).ReplaceAllString(refused.Message, ""))
	}
	if lost, ok := errors.AsType[*url.Error](err); ok {
		return hint.With(lost.Err, "check that the server is running and can be reached")
	}
	return err
}
