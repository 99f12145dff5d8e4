"""An order-preserving map over local worker processes or a Dask cluster."""
