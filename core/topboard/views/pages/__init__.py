"""Pages that viewers watch. Each module has `render(state, tables)`, which gives whole pages by name.

`tables` holds the tables whose results changed, or is None when anything may have. A renderer may give
more than changed, since equal pages are not sent again; when `tables` is None it must give all of its pages.
"""
