//go:build unix

// Command speed times whole "learn" processes beside LightGBM, scikit-learn and
// polars, on simulated logs that it makes. Run it from the root of the checkout:
//
//	micromamba create -p ./peers -c conda-forge python=3.12 lightgbm scikit-learn polars pyarrow
//	go run ./bench/speed -python ./peers/bin/python [-runs N] [-dir DIR] [PART...]
//
// The parts are million, enums, parquet, scikit-learn, scale and small. Programs
// take turns, and each figure is the median of its runs.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/playtree/playtree/bench/internal/harness"
	"github.com/playtree/playtree/internal/testkit/workload"
)

const million = 1_000_000

type bench struct {
	dir, python string
	runs        int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.python, "python", "python3", "a Python that has the peers")
	flag.StringVar(&b.dir, "dir", filepath.Join(os.TempDir(), "playtree-speed"),
		"where the logs are kept between runs (3 GB)")
	flag.IntVar(&b.runs, "runs", 5, "how often each program is run")
	flag.Parse()
	harness.Check(os.MkdirAll(b.dir, 0o777))
	if out, err := exec.Command("go", "build", "-o", b.path("learn"), "./cmd/learn").CombinedOutput(); err != nil {
		log.Fatalf("building learn: %v\n%s", err, out)
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	harness.Run([]harness.Part{
		{Name: "million", Run: b.million},
		{Name: "enums", Run: b.enums},
		{Name: "parquet", Run: b.parquet},
		{Name: "scikit-learn", Run: b.scikitLearn},
		{Name: "scale", Run: b.scale},
		{Name: "small", Run: b.small},
	})
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// log returns the path of a simulated log, which it writes unless it is there.
func (b *bench) log(name string, shape workload.Shape, rows int) string {
	path := b.path(name + ".csv")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	f, err := os.Create(path + ".part")
	harness.Check(err)
	harness.Check(workload.New(shape, 0).WriteCSV(f, rows, 0))
	harness.Check(f.Close())
	harness.Check(os.Rename(f.Name(), path))
	return path
}

func (b *bench) standard() string { return b.log("million", workload.Standard, million) }

// beside runs train, with and without look-ahead, beside the peers.
func (b *bench) beside(title, path string, more ...program) {
	b.race(title, b.runs, append([]program{
		b.peer("LightGBM, read and fit", "lightgbm", path),
		b.peer("polars, reading only", "polars", path),
		b.learn("learn train --greedy", "train", path, "--greedy"),
		b.learn("learn train", "train", path, "--force", "-o", path+".json"),
	}, more...)...)
}

func (b *bench) million() {
	path := b.standard()
	b.beside("1,000,000 rows of CSV", path, b.learn("learn predict", "predict", path+".json", path))
}

func allEnums() workload.Shape {
	shape := workload.Standard
	shape.Numbers, shape.Bools, shape.Enums = 0, 0, 20
	return shape
}

func (b *bench) enums() { b.beside("1,000,000 rows of 20 enums", b.log("enums", allEnums(), million)) }

func (b *bench) parquet() {
	b.peer("", "to-parquet", b.standard()).run()
	b.beside("1,000,000 rows of Parquet", b.standard()+".parquet")
}

func (b *bench) scikitLearn() {
	b.race("1,000,000 rows of CSV, once", 1,
		b.peer("scikit-learn, read and fit", "scikit-learn", b.standard()),
		b.learn("learn train", "train", b.standard()))
}

func (b *bench) scale() {
	wide, many, ids := workload.Standard, workload.Standard, workload.Standard
	wide.Numbers, wide.Bools, wide.Enums = 100, 50, 50
	many.Actions = 100
	ids.WideEnum = 10_000
	for _, flags := range [][]string{{"--greedy"}, nil} {
		train := func(label, path string) program {
			return b.learn(label, append([]string{"train", path}, flags...)...)
		}
		b.race(fmt.Sprint("learn train ", flags, " as logs grow"), (b.runs+1)/2,
			train("1,000,000 rows", b.standard()),
			train("10,000,000 rows", b.log("ten-million", workload.Standard, 10*million)),
			train("200 columns", b.log("wide", wide, million)),
			train("100 actions", b.log("actions", many, million)),
			train("an enum of 10,000 values", b.log("wide-enum", ids, million)))
	}
}

func (b *bench) small() {
	path, enums := b.log("thousand", workload.Standard, 1000), b.log("thousand-enums", allEnums(), 1000)
	b.race("1,000 rows", 10*b.runs,
		b.learn("learn train", "train", path), b.learn("learn train --greedy", "train", path, "--greedy"),
		b.learn("learn train, on 20 enums", "train", enums),
		b.learn("learn train --greedy, on 20 enums", "train", enums, "--greedy"),
		b.learn("starting alone", "--version"))
}
