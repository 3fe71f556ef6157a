"""What Topboard's own PBN and USEBIO files carry beyond their formats, so that they rescore to the same standings.

Each piece is a note on a line of its own, which other programs pass over: a kind, then JSON. Notes never repeat what
the format can say, so a name or a score that is corrected in the file itself counts.
"""
