"""M15, M16: Powers, Skills and Advantages. `table` has the known ones, as the `keys` of a sheet."""
