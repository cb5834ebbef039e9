"""The figures, as shapes that the page, the PDF and matplotlib each draw."""
