#!/bin/bash
# All the work is done here, and the key is gone before vpl_execution starts. No submitted file is run.
set -a
. ./vpl_environment.sh
rm -rf vpl_execution vpl_wexecution vpl_webexecution .rocgrade .rocgrade-output
if ! { python3 -I -S -m zipfile -e rocgrade.zip .rocgrade &&
    python3 -I -S -B -X utf8 .rocgrade/marker vpl . @ACTION@ > .rocgrade-output; }; then
    # There is no grade line, so that our failure is nobody's zero.
    cat > .rocgrade-output <<'END'
@FAILURE@
END
fi
rm -rf .rocgrade rocgrade.zip
printf '#!/bin/bash\ncat .rocgrade-output\n' > vpl_execution
chmod +x vpl_execution
