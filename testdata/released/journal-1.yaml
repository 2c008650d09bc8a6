threads: 2
commit_size: 20
pre_scripts: [{sql: "insert into log values ('before')"}]
rulesets:
  - name: crm
    tables:
      customer:
        filter: id > 10
        keep: [id]
        columns: {name: full_name, email: email, born: date_shift}
