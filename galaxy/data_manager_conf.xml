<data_managers>
    <data_manager tool_file="ontosift_fetch.xml" id="ontosift_fetch">
        <data_table name="ontosift_indexes">
            <output>
                <column name="value"/>
                <column name="name"/>
                <column name="path" output_ref="out_file">
                    <move type="file">
                        <source>${path}</source>
                        <target base="${GALAXY_DATA_MANAGER_DATA_PATH}">ontosift/${value}.npz</target>
                    </move>
                    <value_translation>${GALAXY_DATA_MANAGER_DATA_PATH}/ontosift/${value}.npz</value_translation>
                    <value_translation type="function">abspath</value_translation>
                </column>
            </output>
        </data_table>
    </data_manager>
</data_managers>
