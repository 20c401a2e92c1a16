"""Keep a folder of contracts reviewed: what a batch does, without Prefect."""
