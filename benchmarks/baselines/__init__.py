"""What Topboard is measured against."""
