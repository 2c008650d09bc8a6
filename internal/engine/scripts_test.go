package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/masker/masker/internal/db/dbtest"
	"github.com/masker/masker/reports"
)

const logTable = "create table log(step varchar(40));"

func TestScriptsCarryOnWhereTheyFailed(t *testing.T) {
	on(t, "all", 10, accounts+logTable, func(t *testing.T, f *fixture) {
		text := job(`pre_scripts:
- sql: |
    insert into log values ('first; once');
    begin;
    insert into log values ('together');
    insert into missing values (1);
    commit;
failure_scripts: [{sql: "insert into log values ('failed')"}]`, "t: {columns: {v: characters}}")
		if report := f.ends(f.options(text), reports.Failed, "job.yaml:6"); report.Data != reports.Untouched {
			t.Errorf("data %s", report.Data)
		}
		f.gives("select step from log order by step", "failed first; once")
		f.Exec(t, "create table missing(n int)")
		f.ends(f.options(text), reports.Done)
		f.gives("select step from log order by step", "failed first; once together")
		f.accountsMaskedOnce()
	})
}

func TestResumedScriptReplaysItsSettings(t *testing.T) {
	on(t, "postgres", 10, accounts+"create schema other; create table other.log(step text);", func(t *testing.T, f *fixture) {
		text := job(`post_scripts: [{sql: "set search_path = other; insert into log values ('a'); insert into missing values (1)"}]`, "t: {columns: {v: characters}}")
		f.ends(f.options(text), reports.Failed)
		f.Exec(t, "create table other.missing(n int)")
		f.ends(f.options(text), reports.Done)
		f.gives("select (select count(*) from other.log), count(*) from other.missing", "1|1")
	})
}

func TestPostScriptThatChangesRowsAndThenFails(t *testing.T) {
	on(t, "all", 10, accounts, func(t *testing.T, f *fixture) {
		text := job(`post_scripts: [{sql: "insert into t values (99, 'test user'); insert into missing values (1)"}]`, "t: {columns: {v: characters}}")
		f.ends(f.options(text), reports.Failed)
		f.Exec(t, "create table missing(n int); update t set v = 'original' where id = 99")
		f.ends(f.options(text), reports.Mismatch)
		f.Exec(t, "update t set v = 'test user' where id = 99")
		f.ends(f.options(text), reports.Done)
		f.maskedOnce("select 'account-' || (1000000 + id), v from t where id < 99", "characters")
	})
}

func TestSecondPlanJudgesWhatPreScriptsLeave(t *testing.T) {
	const script = "create table t(id int primary key, v varchar(40)); insert into t values (1, 'a'), (2, 'b'); create unique index t_v on t (v);"
	on(t, "all", 1, script, func(_ *testing.T, f *fixture) {
		const tables = "t: {columns: {v: {algorithm: constant, value: x}}}"
		f.refuses(job(`pre_scripts: [{sql: "delete from t where id = 3"}]`, tables), "duplicates", "pre-scripts have run")
		f.masks(job(`pre_scripts: [{sql: "delete from t where id = 2"}]`, tables))
		f.gives("select v from t", "x")
	})
}

func TestGuard(t *testing.T) {
	on(t, "all", 10, accounts, func(_ *testing.T, f *fixture) {
		const tables = "t: {columns: {v: characters}}"
		for _, guard := range []string{"select 0", "select null", "select 1 from t where id < 0", "select 1 from nowhere", "select id from t"} {
			f.refuses(job("guard: "+guard+"\npre_scripts: [{sql: delete from t}]", tables), "guard")
		}
		f.masks(job("guard: select count(*) = 10 from t;", tables))
	})
}

func TestCommandsGetTheStatusAndNeverTheKey(t *testing.T) {
	t.Setenv("MASKER_KEY", key.Hex())
	t.Setenv("COPY_OF_KEY", "key="+strings.ToUpper(key.Hex()))
	f := setUp(t, dbtest.New(t, "sqlite"), 10, accounts)
	o := f.options(job(`post_scripts: [{command: [sh, -c, "env > seen"]}, {command: [sleep, "60"], timeout: 50ms}]
failure_scripts: [{command: [sh, -c, "env > failed"]}]`, "t: {columns: {v: characters}}"))
	f.ends(o, reports.Failed, "timeout")
	for file, want := range map[string]string{"seen": "MASKER_ROWS=10", "failed": "MASKER_STATUS=failed"} {
		env, err := os.ReadFile(filepath.Join(filepath.Dir(o.Job.Path), file))
		if err != nil || !strings.Contains(string(env), want) || strings.Contains(strings.ToLower(string(env)), key.Hex()) {
			t.Errorf("%s lacks %s, or holds the key: %v", file, want, err)
		}
	}
	f.refuses(job("pre_scripts: [{command: [./absent.sh]}]", "t: {columns: {v: characters}}"), "cannot be run")
}

func TestScriptMayTakeAnotherRole(t *testing.T) {
	on(t, "postgres", 10, accounts+logTable, func(t *testing.T, f *fixture) {
		role := "app_" + f.Name
		f.Exec(t, "create role "+role+"; grant insert on log to "+role)
		f.ends(f.options(job(`pre_scripts: [{sql: "set role `+role+`; insert into log values (current_user); insert into log values (current_user || '2')"}]`,
			"t: {columns: {v: characters}}")), reports.Done)
		f.gives("select step from log order by 1", role+" "+role+"2")
	})
}

func TestResumedScriptKeepsItsVariables(t *testing.T) {
	on(t, "mysql", 10, accounts, func(t *testing.T, f *fixture) {
		text := job(`pre_scripts: [{sql: "select 4 into @top; insert into missing values (1); delete from t where id <= @top"}]`, "t: {columns: {v: characters}}")
		f.ends(f.options(text), reports.Failed)
		f.Exec(t, "create table missing(n int)")
		f.ends(f.options(text), reports.Done)
		f.gives("select count(*) from t", "6")
	})
}

func TestErrorsQuoteNoValueOrPassword(t *testing.T) {
	on(t, "postgres mysql", 5, accounts+"update t set v = 'secret ' || id;", func(t *testing.T, f *fixture) {
		scripts := []string{"create user someone identified wrongly 'secret'", "select cast(v as date) from t"}
		if f.Kind == "postgres" {
			scripts = append(scripts, "alter role nobody 'secret'", "select v::tsquery from t", "select v::regclass from t")
		} else {
			scripts[1] = "update t set id = v"
		}
		for _, sql := range scripts {
			report := f.ends(f.options(job(`pre_scripts: [{sql: "`+sql+`"}]`, "t: {columns: {v: characters}}")), reports.Failed)
			if strings.Contains(report.Error, "secret") {
				t.Errorf("%s: %s", sql, report.Error)
			}
		}
	})
}
