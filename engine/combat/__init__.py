"""What games share: who is there, pools, conditions, attacks, the map and knockback."""
