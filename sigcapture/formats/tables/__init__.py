"""Tables of samples. Text, JSON and workbooks each become a ``Grid``, which ``reading`` reads."""
