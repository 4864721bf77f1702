"""Reading a user's table: the clean file's result, or a message that names the row and the way out."""
