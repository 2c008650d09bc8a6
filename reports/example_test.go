package reports_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/masker/masker/reports"
)

// A program that wraps the masker command can read its --json output with these types.
func Example() {
	output := `{"status": "paused", "data": "partial", "rows": 120000, "unfinished": true,
		"tables": [{"name": "crm.customer", "data": "partial", "rows": 120000}]}`
	var run reports.Run
	if err := json.Unmarshal([]byte(output), &run); err != nil {
		log.Fatal(err)
	}
	if run.Status == reports.Paused {
		fmt.Println(run.Tables[0].Name, "is", run.Tables[0].Data, "after", run.Rows, "rows")
	}
	// Output: crm.customer is partial after 120000 rows
}
