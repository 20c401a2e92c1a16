"""The archive as a table, a spreadsheet, a calendar and a page."""
