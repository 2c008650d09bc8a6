# Every setting, each with a value other than its default.
database: ${CRM_URL}
guard: "SELECT count(*) FROM env WHERE name = 'test'"
journal_schema: masking
streams: 8
threads: 2
fetch_size: 20_000
commit_size: 0500
strategy: Rewrite
indexes: KEEP
triggers: keep
scrub: off
verify: no
nonconforming: fail
unlisted: ignore
schemas: [crm]
connection_init: ["SET work_mem = '64MB'"]
pre_scripts:
  - before.sql
  - sql: |
      DELETE FROM customer
      WHERE closed
post_scripts: [{command: [./notify.sh, done], timeout: 1m}]
failure_scripts: []
rules:
  pin: {algorithm: constant, value: 007}
unload:
  auto_calculate_unload_split: false
  unload_split: 3
  max_records_per_split: 5_000_000_000
  max_split_per_connection: 2
  max_parallel_connections_per_table: 10
  datafile_count: 100
  labels: {nightly: {datafile_count: 7}}
  chunk_size: 500
  memory_limit: 64MB
  compression: zstd
  scn: 18446744073709551615
  server_directory: DUMPS
rulesets:
  - sets/billing.yaml
  - name: crm
    tables:
      outbox: {truncate: true}
      "My App"."User":
        logical_key: [tenant, id]
        filter: "email NOT LIKE '%@ours.com'"
        split: {by: block_mod, parts: 4}
        threads: 3
        commit_size: 10
        strategy: update
        unload: {datafile_count: 2, record: "id || email"}
        keep: [id]
        columns:
          email: email
          birth_date: {algorithm: date_shift, max_days: 90}
