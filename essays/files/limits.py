"""What Svod accepts. A usual essay has 3,000 characters and fills two pages."""

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_MARKUP = 500_000  # XML tags, or RTF groups and control words. Each costs far more memory than its bytes.
MAX_PAGES = 100
MAX_BOOK_PAGES = 2000
MAX_CHARACTERS = 100_000
MAX_PILE_FILES = 500
MAX_PILE_BYTES = 200 * MEGABYTE
# Taking the text out of a PDF or RTF file. It gets another second for each so many characters that it may have.
EXTRACTING_SECONDS, EXTRACTING_BYTES, CHARACTERS_A_SECOND = 4, 512 * MEGABYTE, 100_000
