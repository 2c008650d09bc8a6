package algorithms

import (
	"fmt"
	"math/big"
	"strconv"
	"testing"
	"time"
)

func TestNoiseStaysWithinPercentAndType(t *testing.T) {
	money := Type{Kind: Decimal, Precision: 10, Scale: 2}
	mask, c := masking(t, "{algorithm: noise, percent: 20}", money), newColumn(money)
	for _, first := range []int64{5, -9_999_999_999, 9_999_999_000} {
		for cents := first; cents < first+1000; cents++ {
			x := big.NewRat(cents, 100)
			fake, outcome := mask(x.FloatString(2))
			y, _ := new(big.Rat).SetString(fake)
			ratio := y.Quo(y, x)
			if outcome != Masked || !c.holds([]byte(fake)) || fake == x.FloatString(2) || ratio.Cmp(big.NewRat(4, 5)) < 0 || ratio.Cmp(big.NewRat(6, 5)) > 0 {
				t.Fatalf("%s gives %s, %s", x.FloatString(2), fake, outcome)
			}
		}
	}
}

func TestNumbers(t *testing.T) {
	const clamp = "{algorithm: clamp, min: -1.5, max: 9007199254740992}"
	expect(t, Type{Kind: Decimal}, []expectation{
		{"noise", "0.00", `0\.00`, Unchanged},
		{"noise", "NaN", `\d`, Nonconforming},
		{"characters", "-Infinity", `\d`, Nonconforming},
		{"noise", "n/a", `[a-z]/[a-z]`, Nonconforming},
		{"characters", ".5", `0\.\d`, Masked},
		{clamp, "9007199254740993", "9007199254740992", Masked},
		{clamp, "-1.51", `-1\.50`, Masked},
		{clamp, "-1.49", `-1\.49`, Unchanged},
		{"{algorithm: number_range, min: -1, max: 0}", "0", "-1", Masked},
		{"{algorithm: constant, value: 1e3}", "1", "1000", Masked},
	})
	expect(t, Type{Kind: Decimal, Precision: 3, Scale: 3}, []expectation{{"noise", "NaN", `0\.00\d`, Nonconforming}})
	expect(t, Type{Kind: Integer, Min: -128, Max: 127}, []expectation{{"noise", "1", "2", Masked}, {"noise", "127", `1[12]\d`, Masked}})
}

func TestDateShiftByEntity(t *testing.T) {
	const rule = "{algorithm: date_shift, max_days: 3, by: patient}"
	dates, stamps := masking(t, rule, Type{Kind: Date}), masking(t, rule, Type{Kind: TimestampTZ})
	shifts := map[int]bool{}
	for patient := range 200 {
		admitted := time.Date(2020, 1, 1+patient, 0, 0, 0, 0, time.UTC)
		fake, _ := dates(admitted.Format(time.DateOnly), strconv.Itoa(patient))
		moved, err := time.Parse(time.DateOnly, fake)
		if err != nil {
			t.Fatal(err)
		}
		released := func(t time.Time) string { return t.AddDate(0, 0, 40).Format(time.DateOnly) + " 23:30:00.25+05:30" }
		if got, _ := stamps(released(admitted), fmt.Sprintf("%d.00", patient)); got != released(moved) {
			t.Fatalf("got %s, want %s", got, released(moved))
		}
		shifts[int(moved.Sub(admitted).Hours()/24)] = true
	}
	if len(shifts) != 6 || shifts[0] || !shifts[3] || !shifts[-3] {
		t.Errorf("the shifts are %v", shifts)
	}
}

func TestDates(t *testing.T) {
	const day, near = `\d{4}-\d\d-\d\d`, "{algorithm: date_shift, max_days: 1, format: "
	expect(t, anyText, []expectation{
		{"date_shift", "2020-01-01T08:30Z", day + "T08:30Z", Masked},
		{"date_shift", "2020-01-01 08:30:00 Europe/Paris", day + " 08:30:00 Europe/Paris", Masked},
		{"date_shift", "2020-01-01 Maria", day, Nonconforming},
		{"date_shift", "9999-12-31", `999[89]-\d\d-\d\d`, Masked},
		{near + "'M/d/yyyy h:mm a'}", "3/9/2020 8:05 PM", "3/(8|10)/2020 8:05 PM", Masked},
		{near + "'d MMMM yyyy'}", "31 December 1999", "30 December 1999|1 January 2000", Masked},
		{near + "dd/MM/yyyy}", "31/02/2020", `\d\d/\d\d/\d{4}`, Nonconforming},
		{"{algorithm: date_range, min: 2000-01-01, max: 2000-01-02}", "2000-01-01", "2000-01-02", Masked},
		{"{algorithm: clamp, max: 2000-01-01}", "1999-01-01", "1999-01-01", Unchanged},
	})
	expect(t, Type{Kind: Integer}, []expectation{{near + "yyyyMMdd}", "20200301", "20200229|20200302", Masked}})
	expect(t, Type{Kind: Timestamp, Earliest: "1970-01-02", Latest: "2038-01-18"}, []expectation{
		{"date_shift", "infinity", `203\d-\d\d-\d\d 00:00:00`, Nonconforming},
		{"date_shift", "0044-03-15 12:00:00 BC", `197\d-\d\d-\d\d 00:00:00`, Nonconforming},
		{"date_shift", "0000-00-00 00:00:00", day + " 00:00:00", Nonconforming},
		{"date_shift", "2038-01-18 01:02:03", `203[78]-\d\d-\d\d 01:02:03`, Masked},
		{"date_shift", "n/a", "[a-z]/[a-z]", Nonconforming},
	})
}
