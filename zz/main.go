package main
import ("context";"fmt";"os";"flag";"strings";"time";"syscall";"hash/crc32";"runtime/pprof";"github.com/playtree/playtree/dataset";"github.com/playtree/playtree/internal/hint")
func main(){ all:=flag.Bool("all",false,""); n:=flag.Int("n",1,""); sum:=flag.Bool("sum",false,""); prof:=flag.String("prof","",""); flag.Parse()
 if *prof!=""{f,_:=os.Create(*prof);pprof.StartCPUProfile(f);defer pprof.StopCPUProfile()}
 o:=dataset.Options{Stdin:os.Stdin}; var t *dataset.Table; var err error; t0:=time.Now()
 for range *n {t,err=dataset.Read(context.Background(),flag.Args(),o)}
 if err!=nil{fmt.Fprintln(os.Stderr,"ERR",err,"|",hint.Of(err));os.Exit(2)}
 if *all { for r:=range t.Len(){ for _,c:=range t.Inputs{fmt.Printf("%s:%s=%q ",strings.ToLower(c.Name),c.Type,c.Text(r))}; if t.Dt!=nil{fmt.Print(t.Dt[r]," ")};fmt.Println(t.Action.Text(r))};return}
 var ru syscall.Rusage; syscall.Getrusage(0,&ru)
 fmt.Println(flag.Arg(0),t.Len(),"wall",time.Since(t0),"user",time.Duration(ru.Utime.Nano()),"sys",time.Duration(ru.Stime.Nano()),"MB",ru.Maxrss/1024)
 if *sum {h:=crc32.NewIEEE(); for _,c:=range append(t.Inputs,t.Action){for r:=range t.Len(){h.Write([]byte(c.Text(r)))}};fmt.Println(h.Sum32())}
}
