"""From a sentence to typed claims: words -> phrases -> clauses -> claims. No statistics here."""
