"""Takes files in, queues their pages and works the queue."""
