package masking_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/masker/masker/algorithms"
	"github.com/masker/masker/masking"
	"github.com/masker/masker/rulesets"
)

// This masks a small SQLite database, with a built-in algorithm and one of the program's own.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "crm.db")
	database, err := sql.Open("sqlite", path)
	check(err)
	defer database.Close()
	_, err = database.Exec(`CREATE TABLE customer (email TEXT, note TEXT); INSERT INTO customer VALUES ('ann@corp.com', 'likes tea')`)
	check(err)
	check(os.WriteFile(filepath.Join(dir, "job.yaml"), []byte("rulesets: [{tables: {customer: {columns: {email: email, note: length}}}}]"), 0o600))

	length := algorithms.Description{
		Name:    "length",
		Summary: "Says how long the text was.",
		Kinds:   []algorithms.Kind{algorithms.Text},
		New: func(*algorithms.Setup) func() algorithms.Func {
			return func() algorithms.Func {
				return func(dst, value []byte, _ [][]byte) ([]byte, algorithms.Outcome) {
					return fmt.Appendf(dst, "%d bytes", len(value)), algorithms.Masked
				}
			}
		},
	}
	job, err := rulesets.Load(filepath.Join(dir, "job.yaml"))
	check(err)
	report, err := masking.Run(context.Background(), job, masking.Options{
		Database:   "sqlite:" + path,
		Key:        algorithms.NewKey(),
		Algorithms: []algorithms.Description{length},
	})
	check(err)

	var note string
	check(database.QueryRow("SELECT note FROM customer").Scan(&note))
	fmt.Println(report.Status, report.Data, report.Rows, report.Tables[0].Verified)
	fmt.Println(note)
	// Output:
	// done masked 1 true
	// 9 bytes
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
