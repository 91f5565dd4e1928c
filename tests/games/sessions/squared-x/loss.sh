# Five words leave letters unused.
answers bat tub bud dob bet | play
