//go:build linux

// Command warehouse measures learn on simulated play in Trino, at two sizes. Run it
// from the project's root as
//
//	.ci/warehouses --worker go run ./bench/warehouse
//
// It fails unless the larger table gives the planted policy.
package main

import (
	"database/sql"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	_ "github.com/trinodb/trino-go-client/trino"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/export"
)

// plantedSQL is the policy. Its first branch takes 1 row in 500,000.
const plantedSQL = `CASE WHEN hp < 2 AND distance >= 49.5 AND allies = 0 THEN 'surrender'
	WHEN hp < 25 THEN CASE WHEN potions > 0 THEN 'drink' ELSE 'flee' END
	WHEN NOT sees THEN 'patrol'
	WHEN distance >= 12 THEN 'chase'
	WHEN player = 'blocking' THEN 'kick'
	WHEN dice < 70 THEN 'slash' ELSE 'stab' END`

const plantedTree = `input hp: integer 0..99
input distance: number 0..49.99
input allies: integer 0..99
input potions: integer 0..3
input sees: bool
input player: blocking | grounded | standing
tree planted:
  if hp < 2 and distance >= 49.5 and allies < 1: surrender
  elif hp < 25:
    if potions > 0: drink
    else: flee
  elif not sees: patrol
  elif distance >= 12: chase
  elif player == blocking: kick
  else:
    random:
      70: slash
      30: stab
`

// create returns the statement for a table in which one row in a hundred, other
// than a surrender, is a slip to any common action.
func create(name string, rows int) string {
	roll := func(salt, n int) string {
		return fmt.Sprintf("abs(from_big_endian_64(xxhash64(to_big_endian_64(i * 16 + %d))) %% %d)", salt, n)
	}
	return fmt.Sprintf(`CREATE TABLE IF NOT EXISTS %s AS
		SELECT episode, frame, hp, distance, allies, potions, sees, player, noise,
			CASE WHEN slip < 7 AND meant <> 'surrender'
				THEN ARRAY['drink', 'flee', 'patrol', 'chase', 'kick', 'slash', 'stab'][slip + 1]
				ELSE meant END AS action
		FROM (SELECT *, %s AS meant FROM (
			SELECT i / 500 AS episode, i %% 500 AS frame, %s AS hp, %s / 1e2 AS distance,
				%s AS allies, %s AS potions, %s > 0 AS sees,
				ARRAY['blocking', 'grounded', 'standing'][1 + %s] AS player, %s / 1e3 AS noise, %s AS dice, %s AS slip
			FROM (SELECT a * 10000 + b AS i FROM UNNEST(sequence(0, %d)) x(a), UNNEST(sequence(0, 9999)) y(b))))`,
		name, plantedSQL, roll(0, 100), roll(1, 5000), roll(2, 100), roll(3, 4), roll(4, 5),
		roll(5, 3), roll(6, 1000), roll(7, 100), roll(8, 700), rows/10000-1)
}

type bench struct {
	db          *sql.DB
	server, dir string
}

func main() {
	rows := flag.Int("rows", 20_000_000, "the rows of the larger table; the smaller has a tenth")
	flag.Parse()
	b := bench{server: os.Getenv("PLAYTREE_TRINO")}
	if b.server == "" {
		log.Fatal("run this under .ci/warehouses --worker")
	}
	b.db = harness.Must(sql.Open("trino", strings.Replace(b.server, "trino:", "http:", 1)))
	b.dir = harness.Must(os.MkdirTemp("", "playtree"))
	run("go", "build", "-o", b.dir, "./cmd/learn")
	harness.Must(b.db.Exec("CREATE SCHEMA IF NOT EXISTS hive.bench"))
	fmt.Printf("Trino has %d nodes\n", b.count("SELECT count(*) FROM system.runtime.nodes"))
	b.measure(*rows / 10)
	wrong := b.measure(*rows)
	if harness.Check(os.RemoveAll(b.dir)); wrong > 0 {
		log.Fatalf("the brain differs from the planted one on %d rows", wrong)
	}
}

// run runs a program, and returns what it used.
func run(program string, args ...string) *os.ProcessState {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stdout
	harness.Check(cmd.Run())
	return cmd.ProcessState
}

func (b *bench) count(query string) (n int64) {
	harness.Check(b.db.QueryRow(query).Scan(&n))
	return n
}

// measure trains on a table of that size, and returns on how many of its rows the
// likeliest action is not the planted policy's.
func (b *bench) measure(rows int) (wrong int64) {
	name := fmt.Sprint("play", rows)
	table := "hive.bench." + name
	harness.Must(b.db.Exec(create(table, rows)))
	// Scans are counted by the server, and not by learn.
	scans := "SELECT count(*) FROM system.runtime.queries WHERE source = 'playtree' " +
		"AND query NOT LIKE '%WHERE FALSE' AND query LIKE '%\"" + name + "\"%'"
	before, start, brainPath := b.count(scans), time.Now(), filepath.Join(b.dir, "learned.tree")
	fmt.Printf("\n== %d rows\n", rows)
	used := run(filepath.Join(b.dir, "learn"), "train", b.server+"/hive/bench/"+name, "-o", brainPath)
	fmt.Printf("\n%d scans, %.0f s; learn took %.1f s of CPU and %d MB\n",
		b.count(scans)-before, time.Since(start).Seconds(),
		(used.UserTime() + used.SystemTime()).Seconds(), used.SysUsage().(*syscall.Rusage).Maxrss>>10)

	got := harness.Must(export.SQL(harness.Must(design.Load(brainPath))))
	want := harness.Must(export.SQL(harness.Must(design.Parse("planted", []byte(plantedTree)))))
	wrong = b.count(fmt.Sprintf("SELECT count(*) FROM %s WHERE %s IS DISTINCT FROM %s", table, got, want))
	fmt.Printf("%d rows are the rare branch's; the brain differs from the planted one on %d rows\n",
		b.count("SELECT count(*) FROM "+table+" WHERE action = 'surrender'"), wrong)
	return wrong
}
