package main
import ("fmt";"os";"github.com/xuri/excelize/v2")
func main(){b,_:=excelize.OpenFile(os.Args[1]); r,_:=b.GetRows("Sheet1",excelize.Options{RawCellValue:true}); fmt.Printf("%q\n",r[:4]);r,_=b.GetRows("Sheet1"); fmt.Printf("%q\n",r[:4])}
