package remote

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// proxiedTrino answers over TLS, but gives the next page's address in clear, as
// Trino does behind a proxy. Any request in clear fails the test.
func proxiedTrino(t *testing.T) (host, clearHost, certificate string) {
	inClear := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("%s %s came in clear", r.Method, r.URL)
		w.WriteHeader(http.StatusForbidden)
	}))
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := `{"id": "q", "columns": [{"name": "hp", "type": "bigint", "typeSignature": {"rawType": "bigint"}}]}`
		if r.Method == http.MethodPost {
			page = fmt.Sprintf(`{"id": "q", "nextUri": "%s/v1/statement/q/1"}`, inClear.URL)
		}
		_, _ = io.WriteString(w, page)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(inClear.Close)
	t.Cleanup(server.Close)
	encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return server.Listener.Addr().String(), inClear.Listener.Addr().String(), url.QueryEscape(string(encoded))
}

func TestNothingSecretTravelsInClear(t *testing.T) {
	t.Setenv("TRINO_PASSWORD", "")
	host, clearHost, certificate := proxiedTrino(t)
	for _, user := range []string{"ann:s3cret", "ann"} {
		table, err := Open(t.Context(), "trino://"+user+"@"+host+"/c/s/t?SSLCert="+certificate, Plan{})
		if err != nil || len(table.columns) != 1 {
			t.Errorf("as %s: %v", user, err)
		}
	}
	for _, params := range []string{
		"ssl=true", "SSL=True", "SSL", "SSL=yes", "sslmode=require", "tls=1", "SSLCertPath=absent.pem",
		"extra_credentials=key:s3cret", "accessToken=s3cret&SSL=false",
	} {
		_, err := Open(t.Context(), "trino://ann@"+clearHost+"/c/s/t?request_retry_max_attempts=1&"+params, Plan{})
		if err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("with %s: %v", params, err)
		}
	}
}
