// The keepsake of a game that has no look of its own.
#import "book.typ": set-book

#set-book((:))
