ALTER SESSION SET DDL_LOCK_TIMEOUT = 60 NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'
/
ALTER SESSION SET TIME_ZONE = '+00:00' NLS_CALENDAR = 'GREGORIAN' NLS_NUMERIC_CHARACTERS = '.,' NLS_SORT = 'BINARY' NLS_COMP = 'BINARY' SKIP_UNUSABLE_INDEXES = TRUE
/
ALTER SESSION SET ISOLATION_LEVEL = READ COMMITTED
/
ALTER SESSION SET COMMIT_WAIT = 'WAIT'
/
SELECT SYS.DBMS_FLASHBACK.GET_SYSTEM_CHANGE_NUMBER FROM dual
/
SELECT current_scn FROM v$database
/
SELECT COUNT(*) FROM "APP"."PEOPLE" AS OF SCN 1001 WHERE ROWNUM <= 1
/
SELECT masker_1, masker_rows FROM (SELECT ROWID masker_1, ROW_NUMBER() OVER (ORDER BY ROWID) masker_row, COUNT(*) OVER () masker_rows FROM "APP"."PEOPLE" SAMPLE BLOCK (1)) WHERE MOD(masker_row, CEIL(masker_rows / 16384)) = 0 AND masker_row < masker_rows ORDER BY masker_row
/
SELECT masker_1, masker_rows FROM (SELECT ROWID masker_1, ROW_NUMBER() OVER (ORDER BY ROWID) masker_row, COUNT(*) OVER () masker_rows FROM "APP"."PEOPLE" AS OF SCN 1001) WHERE MOD(masker_row, CEIL(masker_rows / 512)) = 0 AND masker_row < masker_rows ORDER BY masker_row
/
SELECT "EMAIL" FROM "APP"."PEOPLE" AS OF SCN 1001
/
SELECT directory_name FROM all_directories WHERE directory_name IN (:1, :2) OR directory_path = :3 ORDER BY directory_name
/
CREATE FUNCTION masker_export_X (source SYS_REFCURSOR, folder VARCHAR2, prefix VARCHAR2)
RETURN SYS.ODCIVARCHAR2LIST AUTHID CURRENT_USER PARALLEL_ENABLE (PARTITION source BY ANY) PIPELINED IS
  TYPE line_list IS TABLE OF VARCHAR2(32767);
  batch line_list;
  target UTL_FILE.FILE_TYPE;
  file_name VARCHAR2(1000) := prefix || '_' || SYS_CONTEXT('USERENV', 'INSTANCE') || '_' || SYS_CONTEXT('USERENV', 'SID') || '.txt';
  written NUMBER := 0;
BEGIN
  LOOP
    FETCH source BULK COLLECT INTO batch LIMIT 500;
    EXIT WHEN batch.COUNT = 0;
    IF written = 0 THEN
      target := UTL_FILE.FOPEN(folder, file_name, 'w', 32767);
    END IF;
    FOR i IN 1 .. batch.COUNT LOOP
      UTL_FILE.PUT_LINE(target, batch(i));
    END LOOP;
    written := written + batch.COUNT;
  END LOOP;
  CLOSE source;
  IF written > 0 THEN
    UTL_FILE.FCLOSE(target);
    PIPE ROW (TO_CHAR(written) || ' ' || file_name);
  END IF;
  RETURN;
END;
/
SELECT /*+ PARALLEL(4) */ column_value FROM TABLE(masker_export_X(CURSOR(SELECT /*+ PARALLEL(4) */ id || ',' || email FROM "APP"."PEOPLE" AS OF SCN 1001 WHERE (id > 0)), :1, :2)) ORDER BY 1
/
DROP FUNCTION masker_export_X
/
