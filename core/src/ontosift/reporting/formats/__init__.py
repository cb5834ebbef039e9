"""The same content as a page, a PDF, a spreadsheet, or lines for a terminal."""
