"""What the Club and Player pages say, composed once. The dashboard and the report draw it."""
