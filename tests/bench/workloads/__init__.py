"""One module for each workload, with the pages, the scheduling and the tables that they share."""
