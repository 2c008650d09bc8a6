SELECT USER, privilege FROM session_privs
/
SELECT COUNT(*) FROM all_tables WHERE owner = :1 AND table_name IN (:2, :3)
/
SELECT table_name, privilege, NULL FROM all_tab_privs WHERE table_schema = :1 AND (grantee IN (USER, 'PUBLIC') OR grantee IN (SELECT role FROM session_roles)) UNION ALL SELECT table_name, privilege, column_name FROM all_col_privs WHERE table_schema = :2 AND (grantee IN (USER, 'PUBLIC') OR grantee IN (SELECT role FROM session_roles))
/
SELECT c.owner, c.table_name, c.constraint_name FROM dba_constraints c
JOIN dba_constraints p ON p.owner = c.r_owner AND p.constraint_name = c.r_constraint_name
WHERE c.constraint_type = 'R' AND c.status = 'ENABLED' AND p.owner = :1 AND p.table_name = :2 ORDER BY 1, 2, 3
/
SELECT grantee FROM all_tab_privs WHERE table_schema = :1 AND table_name = :2 AND privilege = 'REFERENCES'
UNION SELECT grantee FROM all_col_privs WHERE table_schema = :3 AND table_name = :4 AND privilege = 'REFERENCES' ORDER BY 1
/
GRANT CREATE SESSION TO "APP"
/
GRANT CREATE TABLE TO "APP"
/
GRANT SELECT ON "CRM"."T" TO "APP"
/
GRANT UPDATE ("A", "B") ON "CRM"."T" TO "APP"
/
GRANT ALTER ON "CRM"."T" TO "APP"
/
GRANT DROP ANY INDEX TO "APP"
/
GRANT CREATE ANY INDEX TO "APP"
/
GRANT ALTER ANY INDEX TO "APP"
/
GRANT ANALYZE ANY TO "APP"
/
GRANT EXECUTE ON SYS.DBMS_LOCK TO "APP"
/
GRANT DELETE ON "CRM"."T" TO "APP"
/
GRANT INSERT ON "CRM"."T" TO "APP"
/
GRANT SELECT ON "CRM"."MASKER_RECORDS" TO "APP"
/
GRANT INSERT ON "CRM"."MASKER_RECORDS" TO "APP"
/
GRANT UPDATE ON "CRM"."MASKER_RECORDS" TO "APP"
/
GRANT DELETE ON "CRM"."MASKER_RECORDS" TO "APP"
/
GRANT SELECT ON "CRM"."MASKER_FENCES" TO "APP"
/
GRANT INSERT ON "CRM"."MASKER_FENCES" TO "APP"
/
GRANT UPDATE ON "CRM"."MASKER_FENCES" TO "APP"
/
GRANT DELETE ON "CRM"."MASKER_FENCES" TO "APP"
/
