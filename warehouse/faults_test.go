package warehouse_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/hint"
)

func TestNamesHoldNoCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"postgres://ann:s3cret@db:5432/game/play?password=s3cret": "postgres://db:5432/game/play",
		"trino://ann@db/c/s/t?accessToken=s3cret":                 "trino://db/c/s/t",
		"postgres://ann:s3/cret@db/game/play":                     "postgres://...",
		"postgres://ann:12/s3cret@db/game/play":                   "postgres://...",
		"postgres://ann:12?s3cret@db/game/play":                   "postgres://...",
		"logs/a@b.csv":                                            "logs/a@b.csv",
	} {
		if got := dataset.Name(address); got != want {
			t.Errorf("%s is shown as %s, not %s", address, got, want)
		}
	}
}

func (e engine) wantError(path string, opts dataset.Options, want string) {
	e.Helper()
	_, err := dataset.Read(e.Context(), []string{path}, opts)
	if err == nil {
		e.Fatalf("no error, where %q was wanted", want)
	}
	password, _ := must(url.Parse(path)).User.Password()
	if got := err.Error() + " | " + hint.Of(err); !strings.Contains(got, want) || strings.Contains(got, "s3cret") || password != "" && strings.Contains(got, password) {
		e.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	eachEngine(t, func(e engine) {
		var none dataset.Options
		table := e.create("TABLE", "faults", "SELECT i AS hp, ARRAY[i] AS bag, 'a' AS action FROM "+e.numbers(9))
		e.wantError(e.address+"absent", none, "does not exist")
		e.wantError(table+"/a/b", none, "the path must be")
		e.wantError(table, none, `which cannot be read | leave it out with --ignore "bag"`)
		ignoring := func(where string) dataset.Options {
			return dataset.Options{Ignore: []string{"bag"}, Where: design.Filter(where)}
		}
		e.wantError(table, ignoring("hq < 3"), `no column "hq"`)
		e.wantError(table, ignoring("hp > 99"), "no row passes")
		e.wantError(table, ignoring("since(hp > 3) < 2"), "earlier rows")
		if log := e.read(table, ignoring(`hp < 3 or action == "'); DROP TABLE faults; --"`)); log.Len() != 3 {
			e.Errorf("%d rows pass", log.Len())
		}
		wrong := must(url.Parse(table))
		if wrong.User = url.UserPassword("playtree", "s3cret"); e.isTrino {
			e.wantError(wrong.String(), none, "connecting failed") // a password is sent only by HTTPS
		} else {
			e.wantError(wrong.String(), none, "password authentication failed for user (hidden) |")
		}
	})
}

func TestNothingOutlastsAQueryInAPool(t *testing.T) {
	onServers(t, func(e engine) {
		table := e.create("TABLE", "pooled", e.play(200))
		const state = `SELECT concat_ws(' ', current_setting('default_transaction_read_only'),
			current_setting('extra_float_digits'), (SELECT count(*) FROM pg_prepared_statements
			WHERE statement LIKE '%' || 'pooled%'), pg_backend_pid())`
		before := must(e.column(state))[0]
		for range 2 {
			if log := e.read(table, dataset.Options{}); log.Len() != 200 {
				e.Errorf("read %d rows", log.Len())
			}
		}
		e.wantError(e.address+"absent", dataset.Options{}, "does not exist")
		if after := must(e.column(state))[0]; after != before {
			e.Errorf("the pooled session was %q, and is %q", before, after)
		}
		e.exec("DELETE FROM pooled")
	}, "PGBOUNCER")
}

// relay passes connections on to the server of an address, and drops them all for
// good once it has sent the client that many bytes. It returns its own address.
func relay(t *testing.T, address string, limit int64) string {
	u, listener := must(url.Parse(address)), must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	server := u.Host
	var sent atomic.Int64
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			upstream := must(net.Dial("tcp", server))
			go func() { _, _ = io.Copy(upstream, client) }()
			go func() {
				for buf := make([]byte, 4096); ; {
					n, err := upstream.Read(buf)
					if _, _ = client.Write(buf[:n]); sent.Add(int64(n)) > limit {
						_ = listener.Close()
					} else if err == nil {
						continue
					}
					_, _ = client.Close(), upstream.Close()
					return
				}
			}()
		}
	}()
	u.Host = listener.Addr().String()
	return u.String()
}

func TestALostConnectionGivesNoRows(t *testing.T) {
	eachEngine(t, func(e engine) {
		table := e.create("TABLE", "lost", e.play(30_000))
		if e.isTrino {
			table += "?request_retry_timeout=1s"
		}
		e.wantError(relay(e.T, table, 200_000), dataset.Options{}, "drawing a sample failed")
	})
}

func TestCancellingStopsTheQueryOnTheServer(t *testing.T) {
	onServers(t, func(e engine) {
		running := "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%end' || 'less%LIMIT%'"
		if e.isTrino {
			running = "SELECT count(*) FROM system.runtime.queries WHERE state = 'RUNNING' AND query LIKE '%end' || 'less%LIMIT%'"
		}
		await := func(count string) {
			for deadline := time.Now().Add(time.Minute); must(e.column(running))[0] != count; time.Sleep(50 * time.Millisecond) {
				if time.Now().After(deadline) {
					e.Fatalf("the server never had %s such queries", count)
				}
			}
		}
		many := strings.TrimSuffix(strings.Replace(e.numbers(9000), "n(i)", "n", 1), " n")
		if !e.isTrino {
			many = "(SELECT i FROM " + e.numbers(9000) + ")"
		}
		view := e.create("VIEW", "endless", fmt.Sprintf("SELECT a.i + b.i + c.i AS episode, 'a' AS action FROM %s a, %[1]s b, %[1]s c", many))
		ctx, cancel := context.WithCancel(e.Context())
		ended := make(chan error, 1)
		go func() {
			_, err := dataset.Read(ctx, []string{view}, dataset.Options{})
			ended <- err
		}()
		await("1")
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			e.Errorf("got %v", err)
		}
		await("0")
	}, "POSTGRES", "TRINO")
}
