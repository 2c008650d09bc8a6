name: billing
tables:
  billing.card:
    logical_key: RowId
    columns: {pin: pin}
