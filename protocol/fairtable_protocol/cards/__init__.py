"""Hidden cards with no dealer: ElGamal under the members' joint key (Barnett-Smart)."""
