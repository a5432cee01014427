"""A seeded simulation of one pure table, with everything around it going wrong."""
