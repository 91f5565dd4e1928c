# The secrets: everyday words of five letters. To add one, just add it to the table.

        .include "game.inc"
        .globl  random_word

        .eqv    ENTRY_BYTES     6       # five capitals and a NUL

        .text
# random_word() -> $v0: one of the table's strings.
random_word:
        la      $t0, words
        la      $t1, words_end
        subu    $t1, $t1, $t0
        divu    $a1, $t1, ENTRY_BYTES
        random_below_a1()
        mul     $t1, $a0, ENTRY_BYTES
        addu    $v0, $t0, $t1
        jr      $ra

        .data
words:
        .asciiz "ABOUT", "ABOVE", "ACTOR", "ADULT", "AFTER", "AGAIN", "AGREE", "ALARM", "ALBUM"
        .asciiz "ALIVE", "ALLOW", "ALONE", "ANGEL", "ANGLE", "ANGRY", "APPLE", "APRON", "ARROW"
        .asciiz "ASIDE", "AWAKE", "BACON", "BADGE", "BAKER", "BASIC", "BEACH", "BEARD", "BEGIN"
        .asciiz "BENCH", "BERRY", "BIRTH", "BLACK", "BLADE", "BLANK", "BLEND", "BLOCK", "BLOOM"
        .asciiz "BOARD", "BONUS", "BRAIN", "BRAVE", "BREAD", "BREAK", "BRICK", "BRIDE", "BRING"
        .asciiz "BROOM", "BROWN", "BRUSH", "BUILD", "BUNCH", "CABIN", "CABLE", "CAMEL", "CANDY"
        .asciiz "CARRY", "CATCH", "CHAIN", "CHAIR", "CHALK", "CHARM", "CHASE", "CHEAP", "CHECK"
        .asciiz "CHEEK", "CHEER", "CHESS", "CHEST", "CHIEF", "CHILD", "CLASS", "CLEAN", "CLEAR"
        .asciiz "CLIMB", "CLOCK", "CLOSE", "CLOTH", "CLOUD", "CLOWN", "COACH", "COAST", "CORAL"
        .asciiz "COUNT", "COVER", "CRANE", "CREAM", "CRISP", "CROSS", "CROWD", "CROWN", "CURVE"
        .asciiz "CYCLE", "DAILY", "DANCE", "DELAY", "DIARY", "DIZZY", "DOUGH", "DOZEN", "DRAMA"
        .asciiz "DREAM", "DRESS", "DRINK", "DRIVE", "EAGLE", "EARLY", "EARTH", "EIGHT", "ELBOW"
        .asciiz "EMPTY", "ENJOY", "ENTER", "EQUAL", "ERROR", "EVENT", "EVERY", "EXACT", "EXTRA"
        .asciiz "FAIRY", "FALSE", "FANCY", "FEAST", "FENCE", "FEVER", "FIELD", "FINAL", "FIRST"
        .asciiz "FLAME", "FLASH", "FLOAT", "FLOOD", "FLOOR", "FLOUR", "FLUTE", "FOCUS", "FORCE"
        .asciiz "FOUND", "FRAME", "FRESH", "FRONT", "FROST", "FRUIT", "FUNNY", "GHOST", "GIANT"
        .asciiz "GLASS", "GLOBE", "GLOVE", "GOOSE", "GRAIN", "GRAND", "GRAPE", "GRASS", "GREAT"
        .asciiz "GREEN", "GROUP", "GUARD", "GUESS", "GUEST", "GUIDE", "HABIT", "HAPPY", "HEART"
        .asciiz "HEAVY", "HELLO", "HOBBY", "HONEY", "HORSE", "HOTEL", "HOUSE", "HUMAN", "HURRY"
        .asciiz "IDEAL", "IMAGE", "INDEX", "ISSUE", "IVORY", "JELLY", "JEWEL", "JUDGE", "JUICE"
        .asciiz "KAYAK", "KNIFE", "KNOCK", "LABEL", "LARGE", "LAUGH", "LAYER", "LEARN", "LEMON"
        .asciiz "LEVEL", "LIGHT", "LIMIT", "LLAMA", "LOCAL", "LUCKY", "LUNCH", "MAGIC", "MAJOR"
        .asciiz "MANGO", "MAPLE", "MARCH", "MATCH", "MEDAL", "MELON", "MERRY", "METAL", "MODEL"
        .asciiz "MONEY", "MONTH", "MOTOR", "MOUSE", "MOUTH", "MOVIE", "MUSIC", "NEVER", "NIGHT"
        .asciiz "NOISE", "NORTH", "NOVEL", "NURSE", "OCEAN", "OFFER", "OFTEN", "OLIVE", "ONION"
        .asciiz "ORBIT", "ORDER", "OTHER", "OTTER", "OWNER", "PAINT", "PANDA", "PAPER", "PARTY"
        .asciiz "PASTA", "PEACE", "PEACH", "PEARL", "PEDAL", "PHONE", "PHOTO", "PIANO", "PIECE"
        .asciiz "PILOT", "PIZZA", "PLACE", "PLAIN", "PLANE", "PLANT", "PLATE", "POINT", "POUND"
        .asciiz "POWER", "PRESS", "PRICE", "PRIDE", "PRIZE", "PROOF", "PROUD", "PUPPY", "QUEEN"
        .asciiz "QUICK", "QUIET", "QUILT", "RADIO", "RAISE", "RANGE", "REACH", "READY", "REPLY"
        .asciiz "RIGHT", "RIVER", "ROAST", "ROBIN", "ROBOT", "ROUGH", "ROUND", "ROYAL", "RULER"
        .asciiz "SALAD", "SAUCE", "SCALE", "SCARF", "SCENE", "SCORE", "SENSE", "SEVEN", "SHADE"
        .asciiz "SHAPE", "SHARE", "SHARK", "SHARP", "SHEEP", "SHEET", "SHELF", "SHELL", "SHINE"
        .asciiz "SHIRT", "SHORE", "SHORT", "SHOUT", "SKATE", "SKILL", "SKIRT", "SLEEP", "SLICE"
        .asciiz "SLIDE", "SMALL", "SMART", "SMELL", "SMILE", "SMOKE", "SNACK", "SNAIL", "SNAKE"
        .asciiz "SOLID", "SOUND", "SOUTH", "SPACE", "SPARK", "SPEAK", "SPEED", "SPELL", "SPICE"
        .asciiz "SPOON", "SPORT", "STAGE", "STAIR", "STAMP", "STAND", "START", "STEAM", "STEEL"
        .asciiz "STICK", "STILL", "STONE", "STORM", "STORY", "STOVE", "STRAW", "STUDY", "SUGAR"
        .asciiz "SUNNY", "SWEET", "SWING", "SWORD", "TABLE", "TASTE", "TEACH", "TEETH", "THANK"
        .asciiz "THICK", "THING", "THINK", "THOSE", "THREE", "THROW", "THUMB", "TIGER", "TITLE"
        .asciiz "TOAST", "TODAY", "TOOTH", "TORCH", "TOTAL", "TOUCH", "TOWEL", "TOWER", "TRACK"
        .asciiz "TRADE", "TRAIL", "TRAIN", "TREAT", "TRICK", "TRUCK", "TRUST", "TRUTH", "TULIP"
        .asciiz "TWICE", "UNCLE", "UNDER", "UNTIL", "UPPER", "USUAL", "VALUE", "VIDEO", "VISIT"
        .asciiz "VOICE", "WAGON", "WASTE", "WATCH", "WATER", "WHALE", "WHEAT", "WHEEL", "WHITE"
        .asciiz "WHOLE", "WOMAN", "WORLD", "WORRY", "WRITE", "WRONG", "YOUNG", "YOUTH", "ZEBRA"
words_end:
