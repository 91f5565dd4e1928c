# The pictures. A letter is a colour of the palette, '.' is clear and '~' is thin mist.

        .globl  palette, yellow_left_sprite, yellow_right_sprite, pink_left_sprite
        .globl  pink_right_sprite, solid_sprite, moving_sprite, crumbling_sprite, crumbled_sprite
        .globl  spring_sprite, sprung_sprite, cloud_sprite, stars_sprite

        .data
palette:                                # a word for each letter from a to y
        .word   0
        .word   0x9a5b2a                # b: brown
        .word   0x3d5fd0                # c: cobalt
        .word   0x5e3416                # d: dark brown
        .word   0
        .word   0x237a2c                # f: forest green
        .word   0x62d13a                # g: green
        .word   0, 0, 0
        .word   0x14141e                # k: black
        .word   0
        .word   0xb0308c                # m: magenta
        .word   0
        .word   0xe07818                # o: orange
        .word   0xff9ed8                # p: pink
        .word   0
        .word   0xf03434                # r: red
        .word   0xd8dce4                # s: silver
        .word   0, 0, 0
        .word   0xffffff                # w: white
        .word   0
        .word   0xffe14a                # y: yellow

yellow_left_sprite:
        .byte   5, 5
        .ascii  "..yy."
        .ascii  "yykyy"
        .ascii  ".yyyy"
        .ascii  ".ffff"
        .ascii  ".o..o"

yellow_right_sprite:
        .byte   5, 5
        .ascii  ".yy.."
        .ascii  "yykyy"
        .ascii  "yyyy."
        .ascii  "ffff."
        .ascii  "o..o."

pink_left_sprite:
        .byte   5, 5
        .ascii  "..pp."
        .ascii  "ppkpp"
        .ascii  ".pppp"
        .ascii  ".mmmm"
        .ascii  ".p..p"

pink_right_sprite:
        .byte   5, 5
        .ascii  ".pp.."
        .ascii  "ppkpp"
        .ascii  "pppp."
        .ascii  "mmmm."
        .ascii  "p..p."

# A platform's sprite starts three rows above its surface, which leaves room for a spring.
solid_sprite:
        .byte   7, 5
        .ascii  "......."
        .ascii  "......."
        .ascii  "......."
        .ascii  "ggggggg"
        .ascii  ".fffff."

moving_sprite:
        .byte   7, 5
        .ascii  "......."
        .ascii  "......."
        .ascii  "......."
        .ascii  "wwwwwww"
        .ascii  ".ccccc."

crumbling_sprite:
        .byte   7, 5
        .ascii  "......."
        .ascii  "......."
        .ascii  "......."
        .ascii  "bbdbbdb"
        .ascii  ".d.dd.."

crumbled_sprite:
        .byte   7, 6
        .ascii  "......."
        .ascii  "......."
        .ascii  "......."
        .ascii  "b.....b"
        .ascii  ".b..bd."
        .ascii  "..d...."

spring_sprite:
        .byte   7, 5
        .ascii  "......."
        .ascii  "..rrr.."
        .ascii  "...s..."
        .ascii  "ggggggg"
        .ascii  ".fffff."

sprung_sprite:
        .byte   7, 5
        .ascii  "..rrr.."
        .ascii  "..s...."
        .ascii  "....s.."
        .ascii  "ggggggg"
        .ascii  ".fffff."

cloud_sprite:
        .byte   10, 3
        .ascii  "...~~~...."
        .ascii  ".~~~~~~~.."
        .ascii  "~~~~~~~~~~"

stars_sprite:
        .byte   18, 5
        .ascii  ".~...........s...."
        .ascii  "~w~..............."
        .ascii  ".~................"
        .ascii  "........~........."
        .ascii  ".................~"
