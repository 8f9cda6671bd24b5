"""The thin web layer of the rules: forms, dice and the reference. Only this part needs Django."""
