"""Tables of samples. Text, JSON and workbooks each become a ``Grid``, which ``reading`` reads.

``layout`` gives each column its role, ``grouping`` parts the signatures, and ``row_labels`` says
whose they are. ``hidden_kinds`` and ``unused_columns`` refuse what would otherwise be lost.
"""
