"""Private. Sentences for the codes and values on the wire, shared by the front ends."""
