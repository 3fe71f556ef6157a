"""Who sits where: publishing, changing and dropping a round's seating, wherever it came from."""
