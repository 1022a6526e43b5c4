import sys

from combatlog.commands.main import main

sys.exit(main())
