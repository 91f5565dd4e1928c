# Each broken rule, until the input ends.
answers '' be zebra "bo'sun" 'key board' boot bat3 kebo KeyBoard spark dub | play
