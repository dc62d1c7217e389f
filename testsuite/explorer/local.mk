FILE_TESTS += testsuite/explorer/browser.sh testsuite/explorer/page.sh
EXTRA_DIST += testsuite/explorer/drive.js testsuite/explorer/helper.cuh testsuite/explorer/kernel.cu
