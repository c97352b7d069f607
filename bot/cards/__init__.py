"""Reports to Discord messages. This package alone escapes text and knows Discord's size limits."""
